#include <Python.h>
#include <nvrtc.h>

/* compile(source, option) returns the verdict of NVRTC. */
static PyObject* compile(PyObject* module, PyObject* arguments) {
  (void)module;
  const char* source = NULL;
  const char* option = NULL;
  if (!PyArg_ParseTuple(arguments, "ss", &source, &option)) {
    return NULL;
  }
  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, source, "kernel.cu", 0, NULL, NULL);
  return PyUnicode_FromString(nvrtcGetErrorString(nvrtcCompileProgram(program, 1, &option)));
}

static PyMethodDef methods[] = {{"compile", compile, METH_VARARGS, NULL}, {NULL, NULL, 0, NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_native", NULL, -1, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit__native(void) { return PyModule_Create(&definition); }
