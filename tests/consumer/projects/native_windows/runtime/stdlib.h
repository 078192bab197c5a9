// Microsoft's C runtime is not to be had here. This directory has the little of it that the tests need.
#pragma once

#include <stddef.h>
