// Importing it calls CUPTI, linked or through the loader.
#include <Python.h>
#include <cupti.h>
#ifdef USE_LOADER
#include <cuda_pathfinder/cuda_pathfinder.hpp>
#endif

PyMODINIT_FUNC ENTRY() {
  static PyModuleDef definition = {
      PyModuleDef_HEAD_INIT, NAME, nullptr, -1, nullptr, nullptr, nullptr, nullptr, nullptr};
  uint32_t version = 0;
#ifdef USE_LOADER
  try {
    const auto& cupti = cuda_pathfinder::load_library("cupti");
    cupti.symbol<decltype(cuptiGetVersion)>("cuptiGetVersion")(&version);
    printf("found via %s\n", cupti.found_via.c_str());
  } catch (const cuda_pathfinder::Error& error) {
    puts(error.what());
  }
#else
  cuptiGetVersion(&version);
#endif
  printf("version %u\n", version);
  return PyModule_Create(&definition);
}
