/* A build directory of version 1.0 includes this file, until CMake runs again. */
