#include "platform/console.hpp"

#include "platform/windows_text.hpp"

#include <cstdio>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

namespace cuda_pathfinder::core {

Strings program_arguments(int /*count*/, char** /*values*/) {
  SetConsoleOutputCP(CP_UTF8);
  static_cast<void>(_setmode(_fileno(stdout), _O_BINARY));
  int count = 0;
  wchar_t** values = CommandLineToArgvW(GetCommandLineW(), &count);
  Strings arguments;
  for (int index = 1; index < count; ++index) {
    arguments.push_back(narrow(values[index]));
  }
  LocalFree(values);
  return arguments;
}

bool output_takes_colour() {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(output, &mode) != 0 && SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool errors_go_to_terminal() { return _isatty(_fileno(stderr)) != 0; }

} // namespace cuda_pathfinder::core
