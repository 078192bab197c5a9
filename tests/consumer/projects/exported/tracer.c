#include "tracer.h"

#include <cupti.h>

unsigned tracer_version(void) {
  uint32_t version = 0;
  cuptiGetVersion(&version);
  return version;
}
