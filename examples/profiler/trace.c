#include "trace.h"

#include "records.h"

#include <cupti.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

// CUPTI needs its buffers aligned to 8 bytes.
enum { BUFFER_ALIGNMENT = 8, BUFFER_SIZE = 1 << 20 };

typedef struct {
  size_t kernels;
  size_t copies;
  size_t others;
  size_t untimed;
  size_t unreadable_buffers;
} Counts;

static CUpti_SubscriberHandle subscriber;
static uint64_t start_of_trace;

// CUPTI returns buffers from threads of its own.
static pthread_mutex_t counts_mutex = PTHREAD_MUTEX_INITIALIZER;
static Counts counts;

static bool succeeded(CUptiResult result, const char* call) {
  if (result != CUPTI_SUCCESS) {
    const char* name = NULL;
    cuptiGetResultString(result, &name);
    fprintf(stderr, "error: %s: %s (%d)\n", call, name != NULL ? name : "unknown error", (int)result);
  }
  if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED) {
    fprintf(stderr, "  Another profiler or a debugger has CUPTI. Run the program without it.\n");
  } else if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) {
    fprintf(stderr, "  The driver does not let this user profile. See NVIDIA's page on ERR_NVGPUCTRPERM.\n");
  }
  return result == CUPTI_SUCCESS;
}

// Ends a record's line. A timestamp is 0 if the work had not ended, or CUPTI had no device memory to time it.
static void print_times(uint64_t start, uint64_t end) {
  if (start == 0 || end < start) {
    ++counts.untimed;
    printf("no timestamps\n");
    return;
  }
  // The GPU's clock is only mapped to the host's, so a record can seem to start before the trace.
  printf("at %" PRId64 " ns for %" PRIu64 " ns\n", (int64_t)(start - start_of_trace), end - start);
}

static void print_kernel(const KernelRecord* kernel) {
  ++counts.kernels;
  printf("trace: kernel %s, grid %dx%dx%d, block %dx%dx%d, stream %u, ", kernel->name != NULL ? kernel->name : "?",
         kernel->gridX, kernel->gridY, kernel->gridZ, kernel->blockX, kernel->blockY, kernel->blockZ, kernel->streamId);
  print_times(kernel->start, kernel->end);
}

static const char* direction_of(const CopyRecord* copy) {
  switch (copy->copyKind) {
  case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    return "host to device";
  case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    return "device to host";
  case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD:
    return "device to device";
  default:
    return "of another kind";
  }
}

static void print_copy(const CopyRecord* copy) {
  ++counts.copies;
  printf("trace: copy %s, %" PRIu64 " bytes, stream %u, ", direction_of(copy), copy->bytes, copy->streamId);
  print_times(copy->start, copy->end);
}

static void print_record(const CUpti_Activity* record) {
  if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    print_kernel((const KernelRecord*)record);
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    print_copy((const CopyRecord*)record);
  } else {
    ++counts.others;
    printf("trace: a record of kind %d, which this program does not read\n", (int)record->kind);
  }
}

// The records are in no particular order.
static void print_records(uint8_t* buffer, size_t used) {
  CUpti_Activity* record = NULL;
  CUptiResult result = cuptiActivityGetNextRecord(buffer, used, &record);
  while (result == CUPTI_SUCCESS) {
    print_record(record);
    result = cuptiActivityGetNextRecord(buffer, used, &record);
  }
  // This error is the end of the buffer.
  if (result != CUPTI_ERROR_MAX_LIMIT_REACHED && !succeeded(result, "cuptiActivityGetNextRecord")) {
    ++counts.unreadable_buffers;
  }
}

// If there is no memory, CUPTI drops records and counts them.
static void CUPTIAPI give_buffer(uint8_t** buffer, size_t* size, size_t* most_records) {
  *buffer = (uint8_t*)aligned_alloc(BUFFER_ALIGNMENT, BUFFER_SIZE);
  *size = *buffer != NULL ? BUFFER_SIZE : 0;
  *most_records = 0; // As many as fit.
}

// A profiler of a busy program would queue the buffer here, and print it from another thread.
static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t* buffer, size_t size, size_t used) {
  (void)context;
  (void)stream;
  (void)size;
  if (used != 0) {
    pthread_mutex_lock(&counts_mutex);
    print_records(buffer, used);
    pthread_mutex_unlock(&counts_mutex);
  }
  free(buffer);
}

static void CUPTIAPI ignore_callback(void* user, CUpti_CallbackDomain domain, CUpti_CallbackId id, const void* data) {
  (void)user;
  (void)domain;
  (void)id;
  (void)data;
}

static bool enable_records(void) {
  // CUPTI_ACTIVITY_KIND_KERNEL would make kernels run one at a time.
  if (!succeeded(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL), "cuptiActivityEnable")) {
    return false;
  }
  if (!succeeded(cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMCPY), "cuptiActivityEnable")) {
    cuptiActivityDisable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
    return false;
  }
  return true;
}

static bool disable_records(void) {
  const bool ok = succeeded(cuptiActivityDisable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL), "cuptiActivityDisable");
  return succeeded(cuptiActivityDisable(CUPTI_ACTIVITY_KIND_MEMCPY), "cuptiActivityDisable") && ok;
}

bool start_trace(void) {
  // No callback is enabled. To subscribe is how a profiler claims CUPTI, and learns that another has it.
  if (!succeeded(cuptiSubscribe(&subscriber, ignore_callback, NULL), "cuptiSubscribe")) {
    return false;
  }
  const bool ok =
      succeeded(cuptiGetTimestamp(&start_of_trace), "cuptiGetTimestamp") &&
      succeeded(cuptiActivityRegisterCallbacks(give_buffer, take_buffer), "cuptiActivityRegisterCallbacks") &&
      enable_records();
  if (!ok) {
    cuptiUnsubscribe(subscriber);
  }
  return ok;
}

// Prints the counts, starts them anew, and returns whether the trace is complete.
static bool summarize(size_t dropped) {
  const Counts none = {0, 0, 0, 0, 0};
  pthread_mutex_lock(&counts_mutex);
  const Counts seen = counts;
  counts = none;
  pthread_mutex_unlock(&counts_mutex);

  printf("trace: kernels %zu, copies %zu, other records %zu\n", seen.kernels, seen.copies, seen.others);
  if (dropped != 0 || seen.untimed != 0 || seen.unreadable_buffers != 0) {
    fprintf(stderr,
            "error: the trace is incomplete: dropped records %zu, untimed records %zu, unreadable buffers %zu\n",
            dropped, seen.untimed, seen.unreadable_buffers);
    return false;
  }
  if (seen.kernels == 0) {
    fprintf(stderr, "error: CUPTI recorded no kernel\n");
    return false;
  }
  return true;
}

bool stop_trace(void) {
  const bool disabled = disable_records();
  // Unless it is forced, a flush keeps back every buffer that has an unfinished record.
  const bool flushed = succeeded(cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED), "cuptiActivityFlushAll");
  // This is not asked in take_buffer, since records can be dropped without any buffer coming back.
  size_t dropped = 0;
  const bool counted =
      succeeded(cuptiActivityGetNumDroppedRecords(NULL, 0, &dropped), "cuptiActivityGetNumDroppedRecords");
  const bool unsubscribed = succeeded(cuptiUnsubscribe(subscriber), "cuptiUnsubscribe");
  return disabled && flushed && counted && unsubscribed && summarize(dropped);
}
