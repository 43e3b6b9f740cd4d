#include "net/mesh/messages.hpp"

namespace cohort::net {

Bytes encode_message(const MeshMessage& message) {
    return encode(message);
}

std::optional<MeshMessage> decode_message(ByteView bytes) {
    return decode<MeshMessage>(bytes);
}

} // namespace cohort::net
