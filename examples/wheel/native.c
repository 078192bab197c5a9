#include <Python.h>
#include <cupti.h>
#include <nvrtc.h>

static PyObject* cupti_version(PyObject* module, PyObject* unused) {
  (void)module;
  (void)unused;
  uint32_t version = 0;
  cuptiGetVersion(&version);
  return PyLong_FromUnsignedLong(version);
}

static PyObject* compile(PyObject* module, PyObject* source) {
  (void)module;
  const char* text = PyUnicode_AsUTF8(source);
  if (text == NULL) {
    return NULL;
  }
  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, text, "kernel.cu", 0, NULL, NULL);
  const nvrtcResult result = nvrtcCompileProgram(program, 0, NULL);
  nvrtcDestroyProgram(&program);
  return PyUnicode_FromString(nvrtcGetErrorString(result));
}

static PyMethodDef methods[] = {
    {"cupti_version", cupti_version, METH_NOARGS, "CUPTI's API version."},
    {"compile", compile, METH_O, "Compiles CUDA source, and returns NVRTC's verdict."},
    {NULL, NULL, 0, NULL},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_native", NULL, -1, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__native(void) { return PyModule_Create(&definition); }
