// A call that makes CUPTI open libnvperf_host.so, and that needs no driver. NVIDIA's own header for it is C++.
#pragma once

#include <stddef.h>

struct chips {
  size_t size_of_this;
  void* reserved;
  size_t count;
  const char* const* names;
};

int cuptiProfilerHostGetSupportedChips(struct chips* chips);
