// Prints the process's kernels and copies, from CUPTI's activity records. A function that returns false has printed
// why.
#pragma once

#include <stdbool.h>

// Call this only where there is a GPU. Without a driver, CUPTI 13.2 crashes even when asked for the name of an error.
bool start_trace(void);

// Prints the remaining records and a summary. Call it only if start_trace succeeded, and after the GPU's work has
// ended. Returns false if the trace is incomplete, or has no kernel.
bool stop_trace(void);
