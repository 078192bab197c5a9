// Starts one of the LLVM tools that are inside zig.exe. Build it with TOOL set to that tool's arguments, and give it
// the name by which CMake knows the tool.
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

int main(void) {
  const wchar_t* arguments = GetCommandLineW();
  const wchar_t end_of_name = *arguments == L'"' ? L'"' : L' ';
  arguments = wcschr(arguments + 1, end_of_name);

  static wchar_t command[32768];
  swprintf(command, ARRAYSIZE(command), L"zig.exe %ls %ls", L"" TOOL, arguments == NULL ? L"" : arguments + 1);
  STARTUPINFOW start = {.cb = sizeof start};
  PROCESS_INFORMATION child;
  DWORD status = EXIT_FAILURE;
  if (CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
  }
  return (int)status;
}
