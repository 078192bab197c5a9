#pragma once

#include <stddef.h>

#define CP_UTF8 65001

void* GetModuleHandleA(const char* name);
unsigned long GetModuleFileNameW(void* module, wchar_t* path, unsigned long size);
int WideCharToMultiByte(unsigned page, unsigned long flags, const wchar_t* from, int from_size, char* to, int to_size,
                        const char* replacement, int* was_replaced);
