// A CUPTI that delivers the records that RECORDS names when it is flushed.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): RTLD_NEXT

#include "made_up.h"

#include "../../../../examples/profiler/records.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// As large as a real timestamp, which a double does not hold exactly.
static const uint64_t start_of_trace = 1700000000000000001;

static char the_subscriber;
static bool is_subscribed;
static CUpti_BuffersCallbackRequestFunc request_buffer;
static CUpti_BuffersCallbackCompleteFunc complete_buffer;
static uint8_t* current;
static size_t capacity;
static size_t used;
static size_t dropped_records;
static uint64_t elapsed;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap gives these names.
void* __real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void* memory);

void* __wrap_aligned_alloc(size_t alignment, size_t size) {
  require(alignment % ACTIVITY_RECORD_ALIGNMENT == 0, "a buffer is aligned for records");
  return is_set_to("FAULT", "no_memory") ? NULL : __real_aligned_alloc(alignment, size);
}

void __wrap_free(void* memory) {
  if (memory == current) {
    current = NULL;
  }
  __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

static void open_buffer(void) {
  if (current != NULL) {
    return;
  }
  size_t most_records = 1;
  request_buffer(&current, &capacity, &most_records);
  require(most_records == 0, "a buffer takes as many records as fit");
  require((uintptr_t)current % ACTIVITY_RECORD_ALIGNMENT == 0, "a buffer is aligned for records");
  require(current != NULL || capacity == 0, "a refused buffer has no size");
  used = 0;
  if (current != NULL) {
    memset(current, 0xee, capacity);
  }
}

static void close_buffer(void) {
  if (current != NULL) {
    complete_buffer(NULL, 0, current, capacity, used);
    require(current == NULL, "a completed buffer is freed");
  }
}

static void append(const void* record, size_t size) {
  if (current != NULL && used + size > capacity) {
    close_buffer();
  }
  open_buffer();
  if (current == NULL) {
    ++dropped_records;
    return;
  }
  memcpy(current + used, record, size);
  used += size;
}

static void append_kernel(const char* name, uint64_t start, uint64_t end) {
  const KernelRecord record = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                               .name = name,
                               .start = start,
                               .end = end,
                               .streamId = 7,
                               .gridX = 4,
                               .gridY = 2,
                               .gridZ = 3,
                               .blockX = 256,
                               .blockY = 5,
                               .blockZ = 6};
  append(&record, sizeof record);
}

static void append_copy(CUpti_ActivityMemcpyKind kind, uint64_t bytes, uint64_t start, uint64_t end) {
  const CopyRecord record = {
      .kind = CUPTI_ACTIVITY_KIND_MEMCPY, .copyKind = kind, .bytes = bytes, .start = start, .end = end, .streamId = 9};
  append(&record, sizeof record);
}

static void append_other(CUpti_ActivityKind kind) {
  const CUpti_ActivityAPI record = {.kind = kind};
  append(&record, sizeof record);
}

// Each word takes 1000 ns.
static void deliver(const char* word) {
  elapsed += 1000;
  const uint64_t now = start_of_trace + elapsed;
  if (strcmp(word, "kernel") == 0) {
    append_kernel("twice", now, now + 250);
  } else if (strcmp(word, "nameless_kernel") == 0) {
    append_kernel(NULL, now, now + 250);
  } else if (strcmp(word, "early_kernel") == 0) {
    append_kernel("twice", start_of_trace - 5, start_of_trace - 5);
  } else if (strcmp(word, "untimed_kernel") == 0) {
    append_kernel("twice", 0, 0);
  } else if (strcmp(word, "unfinished_kernel") == 0) {
    append_kernel("twice", now, 0);
  } else if (strcmp(word, "many_kernels") == 0) {
    for (int i = 0; i < 6000; ++i) {
      append_kernel("twice", now, now + 250);
    }
  } else if (strcmp(word, "to_device") == 0) {
    append_copy(CUPTI_ACTIVITY_MEMCPY_KIND_HTOD, 2048, now, now + 30);
  } else if (strcmp(word, "to_host") == 0) {
    append_copy(CUPTI_ACTIVITY_MEMCPY_KIND_DTOH, 2048, now, now + 40);
  } else if (strcmp(word, "huge_copy") == 0) {
    append_copy(CUPTI_ACTIVITY_MEMCPY_KIND_DTOD, 6000000000, now, now + 5000000000);
  } else if (strcmp(word, "untimed_array_copy") == 0) {
    append_copy(CUPTI_ACTIVITY_MEMCPY_KIND_HTOA, 16, 0, 0);
  } else if (strcmp(word, "api_call") == 0) {
    append_other(CUPTI_ACTIVITY_KIND_RUNTIME);
  } else if (strcmp(word, "future_kind") == 0) {
    append_other((CUpti_ActivityKind)5000);
  } else if (strcmp(word, "invalid") == 0) {
    append_other(CUPTI_ACTIVITY_KIND_INVALID);
  } else if (strcmp(word, "dropped") == 0) {
    ++dropped_records;
  } else {
    require(strcmp(word, "end_of_buffer") == 0, "RECORDS has only known words");
    open_buffer();
    close_buffer();
  }
}

static size_t size_of(const CUpti_Activity* record) {
  if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    return sizeof(KernelRecord);
  }
  if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    return sizeof(CopyRecord);
  }
  return sizeof(CUpti_ActivityAPI);
}

CUptiResult cuptiActivityGetNextRecord(uint8_t* buffer, size_t validBufferSizeBytes, CUpti_Activity** record) {
  require(buffer == current && validBufferSizeBytes == used, "only the used part of a buffer is read");
  if (is_set_to("READER", "real")) {
    CUptiResult (*real)(uint8_t*, size_t, CUpti_Activity**) = dlsym(RTLD_NEXT, "cuptiActivityGetNextRecord");
    require(real != NULL, "the real CUPTI is loaded");
    return real(buffer, validBufferSizeBytes, record);
  }
  uint8_t* next = *record == NULL ? buffer : (uint8_t*)*record + size_of(*record);
  if (next >= buffer + validBufferSizeBytes) {
    return CUPTI_ERROR_MAX_LIMIT_REACHED;
  }
  *record = (CUpti_Activity*)next;
  return (*record)->kind == CUPTI_ACTIVITY_KIND_INVALID ? CUPTI_ERROR_INVALID_KIND : CUPTI_SUCCESS;
}

CUptiResult cuptiActivityFlushAll(uint32_t flag) {
  require(complete_buffer != NULL, "the callbacks are registered before a flush");
  const CUptiResult result =
      call("cuptiActivityFlushAll(%s)", flag == CUPTI_ACTIVITY_FLAG_FLUSH_FORCED ? "forced" : "");
  char* words = getenv("RECORDS");
  if (result == CUPTI_SUCCESS && words != NULL) {
    words = strdup(words);
    for (const char* word = strtok(words, " "); word != NULL; word = strtok(NULL, " ")) {
      deliver(word);
    }
    close_buffer();
    free(words);
  }
  return result;
}

CUptiResult cuptiActivityGetNumDroppedRecords(CUcontext context, uint32_t streamId, size_t* dropped) {
  require(is_subscribed, "CUPTI 13.2 crashes in this call if it did not start");
  require(context == NULL && streamId == 0, "all buffers are global");
  *dropped = dropped_records;
  dropped_records = 0;
  return call("cuptiActivityGetNumDroppedRecords()");
}

CUptiResult cuptiGetVersion(uint32_t* version) {
  require(number_in("DRIVER") != 0 || CUPTI_API_VERSION < 130200, "CUPTI 13.2 crashes without a driver");
  *version = CUPTI_API_VERSION;
  return call("cuptiGetVersion()");
}

CUptiResult cuptiGetResultString(CUptiResult result, const char** str) {
  require(number_in("DRIVER") != 0, "CUPTI 13.2 crashes without a driver");
  if (result == CUPTI_ERROR_UNKNOWN) {
    *str = "CUPTI_ERROR_UNKNOWN";
  } else if (result == CUPTI_ERROR_INVALID_KIND) {
    *str = "CUPTI_ERROR_INVALID_KIND";
  } else if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) {
    *str = "CUPTI_ERROR_INSUFFICIENT_PRIVILEGES";
  } else if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED) {
    *str = "CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED";
  } else {
    return CUPTI_ERROR_INVALID_PARAMETER;
  }
  return CUPTI_SUCCESS;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle* subscriber, CUpti_CallbackFunc callback, void* userdata) {
  (void)userdata;
  require(callback != NULL, "a subscriber has a callback");
  const CUptiResult result = call("cuptiSubscribe()");
  if (result == CUPTI_SUCCESS) {
    *subscriber = (CUpti_SubscriberHandle)&the_subscriber;
    is_subscribed = true;
  }
  return result;
}

CUptiResult cuptiUnsubscribe(CUpti_SubscriberHandle subscriber) {
  require(is_subscribed && subscriber == (CUpti_SubscriberHandle)&the_subscriber, "the subscriber unsubscribes");
  is_subscribed = false;
  return call("cuptiUnsubscribe()");
}

CUptiResult cuptiGetTimestamp(uint64_t* timestamp) {
  *timestamp = start_of_trace;
  return call("cuptiGetTimestamp()");
}

CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc funcBufferRequested,
                                           CUpti_BuffersCallbackCompleteFunc funcBufferCompleted) {
  request_buffer = funcBufferRequested;
  complete_buffer = funcBufferCompleted;
  return call("cuptiActivityRegisterCallbacks()");
}

static const char* name_of(CUpti_ActivityKind kind) {
  if (kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    return "concurrent kernels";
  }
  return kind == CUPTI_ACTIVITY_KIND_MEMCPY ? "copies" : "another kind";
}

CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) { return call("cuptiActivityEnable(%s)", name_of(kind)); }
CUptiResult cuptiActivityDisable(CUpti_ActivityKind kind) { return call("cuptiActivityDisable(%s)", name_of(kind)); }
