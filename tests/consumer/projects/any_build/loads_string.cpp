// Opens NVRTC without its header. An optimiser writes so short a name into the code, in pieces.
#include <dlfcn.h>

#include <iostream>
#include <string>

extern "C" int report() {
  const std::string name = "libnvrtc.so.13";
  void* library = dlopen(name.c_str(), RTLD_NOW);
  auto* version = library != nullptr ? reinterpret_cast<int (*)(int*, int*)>(dlsym(library, "nvrtcVersion")) : nullptr;
  int major = 0;
  int minor = 0;
  if (version == nullptr || version(&major, &minor) != 0) {
    return 1;
  }
  std::cout << "NVRTC " << major << "." << minor << "\n";
  return 0;
}
