#include "engine/core/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace cohort::engine {

void assertion_failed(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "%s:%d: broken invariant: %s\n", file, line, condition);
    std::abort();
}

} // namespace cohort::engine
