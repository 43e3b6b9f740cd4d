#include "game/match/gate_news.hpp"

namespace cohort::game {

std::string caller_name(const net::lobby::Caller& caller) {
    return caller.name.empty() ? std::string{tr("Someone")}
                               : tr("Someone called \"{}\"", caller.name);
}

std::string put_in_words(const net::lobby::GateNews& news) {
    using enum net::lobby::GateNews::Kind;
    const std::string who = caller_name(news.caller);
    switch (news.kind) {
    case Asking:
        return tr("{} asks to come in without the invite code.", who);
    case Uninvited:
        return tr("{} was refused: they called from outside without the invite code.", who);
    case WrongPassword:
        return news.count > 1
                   ? tr("{} gave a wrong password. That makes {} from their address, which must "
                        "wait longer each time.",
                        who, news.count)
                   : tr("{} gave a wrong password.", who);
    case PasswordWanted:
        break;
    }
    return tr("{} could not come in: type the password again to admit new people.", who);
}

} // namespace cohort::game
