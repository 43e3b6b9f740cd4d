#include "net/mesh/messages.hpp"

namespace cohort::net {

Bytes encode_message(const Message& message) {
    return encode(message);
}

std::optional<Message> decode_message(ByteView bytes) {
    return decode<Message>(bytes);
}

} // namespace cohort::net
