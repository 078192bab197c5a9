// What the made-up GPU and CUPTI share. Environment variables describe the machine:
//
//   DRIVER   the driver's version, or 0 for none
//   GPU      the GPU's architecture, or 0 for none
//   FAILING  the start of the calls that fail, as they are printed
//   ERROR    the code that they return
//   RECORDS  what CUPTI delivers, as words; made_up_cupti.c has them
//   FAULT    wrong_result, missing_function or no_memory
//   READER   real, for NVIDIA's own cuptiActivityGetNextRecord
#pragma once

#include <stdbool.h>

int number_in(const char* variable);
bool is_set_to(const char* variable, const char* value);

// Prints the call after "call: ", and returns the code that it is to return.
__attribute__((format(printf, 1, 2))) int call(const char* format, ...);

// Ends the program with status 3 where it has broken a rule of CUDA or CUPTI.
void require(bool condition, const char* rule);
