#pragma once

// Not <lua.hpp>, which declares C linkage. Lua built as C++ has that on Debian 12 and not on
// Debian 13, and these headers know which.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
