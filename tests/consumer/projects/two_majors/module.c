#include <Python.h>
#include <cuda_pathfinder/cuda_pathfinder.h>
#include <nvrtc.h>

#define NVRTC(function) ((__typeof__(function)*)cuda_pathfinder_dlsym("nvrtc", #function))

/* compile_kernel(source) returns the verdict of NVRTC, and the CUDA major. */
static PyObject* compile_kernel(PyObject* module, PyObject* source) {
  (void)module;
  nvrtcProgram program = NULL;
  NVRTC(nvrtcCreateProgram)(&program, PyUnicode_AsUTF8(source), "kernel.cu", 0, NULL, NULL);
  const nvrtcResult result = NVRTC(nvrtcCompileProgram)(program, 0, NULL);
  return PyUnicode_FromFormat("%s %d", NVRTC(nvrtcGetErrorString)(result), cuda_pathfinder_cuda_major());
}

static PyMethodDef methods[] = {{"compile_kernel", compile_kernel, METH_O, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "two_majors", NULL, -1, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit_two_majors(void) {
  if (cuda_pathfinder_dlopen("cupti") == NULL || cuda_pathfinder_dlopen("nvrtc") == NULL) {
    return PyErr_Format(PyExc_ImportError, "%s", cuda_pathfinder_error_message());
  }
  return PyModule_Create(&definition);
}
