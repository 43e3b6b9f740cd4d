#include "net/lobby/access.hpp"

#include <algorithm>

namespace cohort::net::lobby {

Access Access::draw(Entropy& entropy, bool has_password, bool open) {
    Access access{.password = has_password ? entropy.number() | 1U : 0, .open = open};
    access.renew(entropy);
    return access;
}

void Access::renew(Entropy& entropy) {
    std::copy_n(entropy.key().begin(), code.size(), code.begin());
    issuer = {entropy.key()};
}

} // namespace cohort::net::lobby
