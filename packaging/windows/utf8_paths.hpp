#pragma once

// Every string in the game is UTF-8. MinGW's GCC 12 makes a path's string() UTF-8, but widens the
// string that a path is made from byte by byte, which garbles any name that is not ASCII. This
// header, included first in each source file, makes the two directions agree.

#include <filesystem>

#if _GLIBCXX_RELEASE == 12
template <>
inline auto std::filesystem::path::_S_convert<char>(const char* first, const char* last) {
    return path{std::u8string(first, last)}.wstring();
}
#endif
