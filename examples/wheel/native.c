#include <Python.h>
#include <cupti.h>
#include <nvrtc.h>

/* Some releases of CUPTI crash on a machine without a driver. */
static PyObject* cupti_version(PyObject* module, PyObject* unused) {
  (void)module;
  (void)unused;
  uint32_t version = 0;
  cuptiGetVersion(&version);
  return PyLong_FromUnsignedLong(version);
}

/* compile(source, option...) returns the verdict of NVRTC. */
static PyObject* compile(PyObject* module, PyObject* arguments) {
  (void)module;
  const char* texts[16] = {""};
  int count = 0;
  for (; count < PyTuple_Size(arguments) && count < 16; ++count) {
    texts[count] = PyUnicode_AsUTF8(PyTuple_GetItem(arguments, count));
    if (texts[count] == NULL) {
      return NULL;
    }
  }
  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, texts[0], "kernel.cu", 0, NULL, NULL);
  const nvrtcResult result = nvrtcCompileProgram(program, count - 1, texts + 1);
  nvrtcDestroyProgram(&program);
  return PyUnicode_FromString(nvrtcGetErrorString(result));
}

static PyMethodDef methods[] = {
    {"cupti_version", cupti_version, METH_NOARGS, NULL},
    {"compile", compile, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_native", NULL, -1, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__native(void) { return PyModule_Create(&definition); }
