// The structs that this release of CUPTI writes. A release that adds a field gives the struct a new name.
#pragma once

#include <cupti.h>

#if CUPTI_API_VERSION >= 130400
typedef CUpti_ActivityKernel13 KernelRecord;
#elif CUPTI_API_VERSION >= 130300
typedef CUpti_ActivityKernel12 KernelRecord;
#elif CUPTI_API_VERSION >= 130100
typedef CUpti_ActivityKernel11 KernelRecord;
#elif CUPTI_API_VERSION >= 130000
typedef CUpti_ActivityKernel10 KernelRecord;
#elif CUDA_VERSION >= 12000
typedef CUpti_ActivityKernel9 KernelRecord;
#else // CUDA 11.8
typedef CUpti_ActivityKernel8 KernelRecord;
#endif

#if CUPTI_API_VERSION >= 130400
typedef CUpti_ActivityMemcpy7 CopyRecord;
#elif CUPTI_API_VERSION >= 26 // CUDA 12.8
typedef CUpti_ActivityMemcpy6 CopyRecord;
#else
typedef CUpti_ActivityMemcpy5 CopyRecord;
#endif
