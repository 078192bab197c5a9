// A tiny stand-in for one of NVIDIA's libraries.
#ifdef COMPANION
#include <dlfcn.h>

// Keeping the result prevents a tail call, after which the loader would take the program for the caller.
void* volatile companion;
void open_companion(void) { companion = dlopen(COMPANION, RTLD_NOW); }
#else
int nothing;
#endif
