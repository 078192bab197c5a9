#include <Python.h>

int report(void);

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "module", NULL, -1, NULL, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit_module(void) { return report() == 0 ? PyModule_Create(&definition) : NULL; }
