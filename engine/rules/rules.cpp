#include "engine/rules/rules.hpp"

namespace cohort::engine {

ClassSet Rules::find_class(std::string_view id) const {
    for (std::size_t index = 0; index < classes.size(); ++index) {
        if (classes[index].id == id) {
            return ClassSet{1} << index;
        }
    }
    return 0;
}

} // namespace cohort::engine
