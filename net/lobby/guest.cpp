#include "net/lobby/guest.hpp"

#include "net/wire/address_scope.hpp"
#include "net/wire/text.hpp"

namespace cohort::net::lobby {
namespace {

// A new lobby at the address that was asked for comes before a former match.
constexpr Duration kHeadStart = 750ms;
constexpr Duration kPastMatchGlance = 2s;
// A refusal proves no key. Where it may be a stranger's, the host has this long to answer too.
constexpr Duration kSecondOpinion = 2s;
constexpr Duration kWayProbeInterval = 400ms;
constexpr std::size_t kMostHostAddresses = 16;
// A second is needed if the match starts meanwhile, or the host makes a new code.
constexpr int kMostApplications = 3;
constexpr std::size_t kMostLeads = 128;
constexpr std::size_t kLongestLobbyState = kMaxWelcomeBytes + (kMaxWelcomeBytes >> 6);

/// An address that `teller` gave. Its loopback addresses are on its machine, not on ours.
Address as_seen_from_here(Address address, const Address& teller) {
    if (address.is_loopback() && !teller.is_loopback()) {
        address.ip = teller.ip;
    }
    return address;
}

/// A player who is known only by private addresses shares the host's router, and has asked it for
/// no port. Most routers keep a port's number, so both sending to the other opens a way.
void add_guess_behind(const Address& router, std::vector<Address>& addresses) {
    if (!router.is_relayed() && is_public(router) && !addresses.empty() &&
        !addresses.front().is_relayed() && std::ranges::none_of(addresses, is_public)) {
        Address guess = router;
        guess.port = addresses.front().port;
        keep_first(addresses, kMaxAddresses - 1);
        addresses.push_back(guess);
    }
}

JoinFailure version_mismatch(std::uint32_t theirs, std::uint32_t ours) {
    return theirs > ours ? JoinFailure::TheyAreNewer : JoinFailure::TheyAreOlder;
}

/// Each player, the host first, has a seat and a key of their own, and no bot has that seat.
bool well_seated(const LobbyState& state) {
    std::vector<Seat> seats;
    for (const Person& person : state.people) {
        if (person.seat != Seat::None) {
            if (is_among(person.seat, seats)) {
                return false;
            }
            seats.push_back(person.seat);
        }
    }
    const auto alone = [&](const RosterSeat& player) {
        return !state.bots.contains(player.seat) &&
               std::ranges::count(state.players, player.key, &RosterSeat::key) == 1;
    };
    return !seats.empty() && state.people.front().seat != Seat::None &&
           std::ranges::count(state.people, state.you, &Person::id) == 1 &&
           (state.match == 0 || (std::ranges::equal(state.players, seats, {}, &RosterSeat::seat) &&
                                 std::ranges::all_of(state.players, alone)));
}

} // namespace

Guest::Guest(Time now, Self self, Search search)
    : self_{std::move(self)}, search_{std::move(search)}, began_{now},
      listener_{Service::Lobby, self_.identity, self_.entropy.fork()},
      inquiry_{ask(search_.addresses)}, former_inquiry_{ask(search_.former_members)},
      admission_client_{
          {self_.identity, self_.name, search_.spectate, self_.password, search_.code},
          self_.entropy.fork()},
      forwarder_{self_.entropy.fork(), self_.locate} {
    dial();
}

void Guest::dial() {
    const std::optional<Pass>& pass = search_.credentials.pass;
    dial_.emplace(Service::Lobby, self_.identity, self_.entropy, pass ? encode(*pass) : Bytes{});
}

void Guest::receive(Time now, const Datagram& datagram) {
    const auto kind = kind_of(Service::Lobby, datagram.bytes);
    if (is_for(Service::Admission, datagram.bytes)) {
        take_admission(now, datagram);
    } else if (kind == DatagramKind::Sealed) {
        take_sealed(now, datagram);
    } else if (const auto hello = read_hello(Service::Lobby, datagram.bytes)) {
        point_to_host(now, *hello, datagram.address);
    } else if (searching() && kind && dial_) {
        take_reply(now, datagram);
    } else if (searching() && !applying_to_watch_) {
        take_inquiry_answers(now, datagram);
    }
}

void Guest::take_inquiry_answers(Time now, const Datagram& datagram) {
    inquiry_.receive(now, datagram);
    former_inquiry_.receive(now, datagram);
    const std::optional<MatchInfo>& asked = inquiry_.answer();
    const std::optional<MatchInfo>& former = former_inquiry_.answer();
    const bool legible = asked && asked->version == kProtocolVersion;
    if (legible && asked->match == search_.past_match) {
        if (may_be_host(asked->key)) {
            search_.give_up_at = now + kLongestSearch;
            ask_again_at_ = now + kPastMatchGlance;
        } else if (strangers_.size() < kMostLeads) {
            // Only the host is waited for. This member may yet point to it, so it is still dialled.
            strangers_.push_back(asked->address);
        }
        std::vector<Address> to_ask = search_.addresses;
        std::erase_if(to_ask,
                      [this](const Address& address) { return is_among(address, strangers_); });
        inquiry_ = ask(std::move(to_ask));
    } else if (legible && may_be_host(asked->key)) {
        take_match(now, *asked);
    } else if (former && former->version == kProtocolVersion &&
               (search_.spectate ||
                (former->match == search_.former_match && former->seat != Seat::None))) {
        take_match(now, *former);
    } else if (former) {
        // Somebody else has that address now. Another member may still answer.
        strangers_.push_back(former->address);
        std::erase(search_.former_members, former->address);
        former_inquiry_ = ask(search_.former_members);
    } else if (asked) {
        if (asked->version != kProtocolVersion) {
            note_other_version(now, asked->version);
        }
        note_wrong_host(Address{asked->address});
    }
}

void Guest::take_match(Time now, const MatchInfo& match) {
    if (!search_.spectate || !match.spectators_allowed || may_watch_) {
        end(match);
        return;
    }
    // A join that crossed the start is never answered.
    remote_.reset();
    applying_to_watch_ = true;
    apply(now, match.address, std::nullopt);
}

void Guest::apply(Time now, const Address& address, std::optional<KeyPin> gate) {
    if (++applications_ > kMostApplications) {
        end(JoinFailure::Garbled);
        return;
    }
    dial_.reset();
    applied_at_ = address;
    admission_client_.apply(now, gate);
    search_.give_up_at = std::max(search_.give_up_at, now + kLongestSilence);
}

void Guest::take_admission(Time now, const Datagram& datagram) {
    if (searching()) {
        admission_client_.receive(now, datagram);
    } else if (staying()) {
        forwarder_.receive(now, datagram, {&remote_->address, 1});
    }
}

void Guest::follow_application(Time now) {
    // A host's gate is known by its key, at any address. A match's is whoever has answered, or for
    // a hub on a server any player in its room.
    std::vector<Address> gates = applying_to_watch_ ? std::vector<Address>{} : search_.addresses;
    if (applying_to_watch_ && applied_at_.is_relayed()) {
        for (const auto* leads : {&search_.addresses, &search_.former_members}) {
            std::ranges::copy_if(*leads, std::back_inserter(gates), &Address::is_relayed);
        }
    }
    if (!is_among(applied_at_, gates)) {
        gates.push_back(applied_at_);
    }
    admission_client_.update(now, gates);
    if (admission_client_.hold()) {
        search_.give_up_at = std::max(search_.give_up_at, now + kLongestSearch);
    }
    const auto verdict = admission_client_.take_verdict();
    if (!verdict) {
        return;
    }
    if (const auto* denial = std::get_if<admission::Denial>(&*verdict)) {
        end(*denial);
        return;
    }
    const auto& grant = std::get<admission::Grant>(*verdict);
    search_.credentials = {grant.pass, grant.password};
    search_.give_up_at = std::max(search_.give_up_at, now + kLongestSilence);
    players_ = grant.players;
    // Only with the pass is it told where the host or the hub is.
    may_watch_ = std::exchange(applying_to_watch_, false);
    inquiry_ = ask(search_.addresses);
    former_inquiry_ = ask(search_.former_members);
    dial();
}

// The host's LAN address may well be somebody else's on ours.
void Guest::note_wrong_host(const Address& address) {
    if (last_hope() && search_.former_members.empty()) {
        end(JoinFailure::WrongHost);
    }
    if (strangers_.size() < kMostLeads) {
        strangers_.push_back(address);
    }
    std::erase(search_.addresses, address);
    inquiry_ = ask(search_.addresses);
}

void Guest::note_other_version(Time now, std::uint16_t version) {
    other_version_ = version_mismatch(version, kProtocolVersion);
    search_.give_up_at = std::min(search_.give_up_at, now + kSecondOpinion);
    if (!search_.pin || last_hope()) {
        end(*other_version_);
    }
}

void Guest::try_host(const Address& address) {
    if (is_among(address, search_.addresses) || is_among(address, strangers_)) {
        return;
    }
    if (search_.addresses.size() >= kMostHostAddresses) {
        search_.addresses.erase(search_.addresses.begin());
        inquiry_ = ask(search_.addresses);
    }
    search_.addresses.push_back(address);
    inquiry_.add_address(address);
    if (searching() && dial_) {
        outgoing_.push_back({address, dial_->hello()});
    }
}

void Guest::try_member(const Address& address) {
    if (!is_among(address, search_.former_members) && !is_among(address, strangers_) &&
        search_.former_members.size() + strangers_.size() < kMostLeads) {
        search_.former_members.push_back(address);
        former_inquiry_.add_address(address);
    }
}

void Guest::take_reply(Time now, const Datagram& datagram) {
    if (const auto version = dial_->other_version(datagram.bytes)) {
        note_other_version(now, *version);
        return;
    }
    auto reply = dial_->take_reply(now, datagram.bytes);
    if (!reply) {
        return;
    }
    // The release comes first, and can be read whatever another has put after it.
    const auto release = leading_number<std::uint32_t>(reply->answer);
    const auto hello_reply = decode<LobbyHelloReply>(reply->answer);
    const bool expected = may_be_host(reply->link.remote_key());
    if (expected && release != self_.release) {
        end(version_mismatch(release, self_.release));
        return;
    }
    if (!hello_reply || search_.pin.value_or(hello_reply->host) != hello_reply->host) {
        note_wrong_host(datagram.address);
        return;
    }
    if (!hello_reply->admitted) {
        apply(now, datagram.address, hello_reply->host);
        return;
    }
    if (expected) {
        venue_ = hello_reply->venue;
    }
    if (hello_reply->host == pin_of(reply->link.remote_key())) {
        send_join(now, std::move(reply->link), datagram.address);
    } else if (hello_reply->host_address && !std::exchange(redirected_, true)) {
        search_.former_members.clear();
        former_inquiry_ = ask({});
        dial();
        try_host(as_seen_from_here(*hello_reply->host_address, datagram.address));
    }
}

void Guest::send_join(Time now, Link link, const Address& address) {
    dial_.reset();
    link.limit_messages(kUsualMessageLimit, kLongestLobbyState);
    LobbyJoin join{tidy_text(self_.name, kMaxNameBytes), search_.spectate, self_.addresses};
    // The host sees for itself whether we are on its machine.
    std::erase_if(join.addresses, [](const Address& own) { return own.is_loopback(); });
    keep_first(join.addresses, kMaxAddresses);
    remote_ = LobbyLink{std::move(link), address, now};
    post(join);
}

void Guest::point_to_host(Time now, const Hello& hello, const Address& asker) {
    if (!staying() || people_.empty()) {
        return;
    }
    const auto hello_reply = [&] {
        LobbyHelloReply answer{.release = self_.release, .host = pin_of(remote_->key())};
        if (pass_key_.accepts(decode<Pass>(hello.body), hello.key)) {
            answer = {answer.release, answer.host, true, remote_->address, venue_};
        }
        return encode(answer);
    };
    if (auto reply = listener_.reply_lazily(now, hello, hello_reply)) {
        outgoing_.push_back({asker, std::move(*reply)});
    }
}

void Guest::take_sealed(Time now, const Datagram& datagram) {
    const auto payload = remote_ ? remote_->open(now, datagram) : std::nullopt;
    if (!payload) {
        return;
    }
    const Pings pings = decode<Pings>(*payload).value_or(Pings{});
    for (Person& person : people_) {
        if (auto* entry = find_by(pings.entries, &Pings::Entry::person, person.id)) {
            person.ping_ms = entry->ms;
            person.loss_percent = entry->loss_percent;
        }
    }
    while (const auto bytes = remote_->poll_message()) {
        if (!staying()) {
            continue;
        }
        const auto message = decode<HostMessage>(*bytes);
        if (!message) {
            end(JoinFailure::Garbled);
        } else if (const auto* state = std::get_if<LobbyState>(&*message)) {
            take(*state);
        } else if (const auto* said = std::get_if<LobbyChatLine>(&*message)) {
            chat_.push_back(
                {tidy_text(said->name, kMaxNameBytes), tidy_text(said->text, kMaxChatBytes)});
        } else {
            end(std::get<Farewell>(*message).why);
        }
    }
}

void Guest::take(const LobbyState& state) {
    auto content = contents_.unpack(state.content);
    if (!content || !well_seated(state)) {
        end(JoinFailure::Garbled);
        return;
    }
    contents_.keep(*content);
    std::ignore = contents_.offer();
    terms_ = {std::move(*content), state.options, state.bots};
    people_ = state.people;
    for (Person& person : people_) {
        person.name = tidy_text(person.name, kMaxNameBytes);
    }
    you_ = state.you;
    pass_key_ = state.pass_key;
    revision_ = state.revision;
    if (states_taken_++ == 0) {
        set_ready(false);
    }
    if (state.match != 0) {
        take_roster(state);
    }
}

void Guest::take_roster(const LobbyState& state) {
    const Seat seat = std::ranges::find(people_, you_, &Person::id)->seat;
    if (seat != Seat::None &&
        (!state.access ||
         std::ranges::find(state.players, seat, &RosterSeat::seat)->key != self_.identity.key)) {
        end(JoinFailure::Garbled);
        return;
    }
    access_ = state.access;
    search_.credentials.pass = state.pass;
    players_.clear();
    for (const RosterSeat& player : state.players) {
        players_.push_back(player.key);
    }
    roster_ = Roster{.match = state.match,
                     .players = state.players,
                     .bots = terms_.bots,
                     .options = terms_.options,
                     .pass_key = pass_key_,
                     .welcome = terms_.content};
    for (RosterSeat& player : roster_->players) {
        for (Address& address : player.addresses) {
            address = as_seen_from_here(address, remote_->address);
        }
        if (&player != &roster_->players.front()) {
            add_guess_behind(remote_->address, player.addresses);
        }
    }
    std::vector<Address>& hosts = roster_->players.front().addresses;
    std::erase(hosts, remote_->address);
    hosts.insert(hosts.begin(), remote_->address);
    keep_first(hosts, kMaxAddresses);
}

void Guest::update(Time now) {
    if (remote_ && remote_->dead(now)) {
        if (staying()) {
            end(remote_->link.broken() ? JoinFailure::Garbled : JoinFailure::HostLost);
        }
        remote_.reset();
    }
    probe_for_better_way(now);
    if (!searching()) {
        return;
    }
    if (applications_ > 0 && !remote_) {
        follow_application(now);
    }
    if (applying_to_watch_ && now >= search_.give_up_at) {
        end(JoinFailure::NoGate);
    } else if (!remote_ && now >= search_.give_up_at) {
        const bool only_strangers = search_.pin && search_.addresses.empty() &&
                                    !strangers_.empty() && !search_.more_to_come;
        end(other_version_.value_or(only_strangers ? JoinFailure::WrongHost
                                                   : JoinFailure::Unreachable));
    } else if (dial_ && dial_->take_turn(now)) {
        for (const Address& address : search_.addresses) {
            outgoing_.push_back({address, dial_->hello()});
        }
    }
}

// The host answers wherever it has last heard us, so one probe that arrives moves both directions.
void Guest::probe_for_better_way(Time now) {
    if (!staying() || now < next_probe_ ||
        !(remote_->address.is_relayed() || remote_->faltering(now))) {
        return;
    }
    next_probe_ = now + kWayProbeInterval;
    for (const Address& address : search_.addresses) {
        if (address != remote_->address) {
            outgoing_.push_back({address, remote_->link.seal_probe(now)});
        }
    }
}

std::optional<Datagram> Guest::poll_datagram(Time now) {
    if (!outgoing_.empty()) {
        return take_first(outgoing_);
    }
    if (remote_ && (remote_->has_news(now) || (staying() && remote_->needs_keep_alive(now)))) {
        return remote_->seal(now, Bytes{remote_->loss_percent()});
    }
    if (!searching()) {
        return forwarder_.poll_datagram();
    }
    if (auto datagram = admission_client_.poll_datagram(now)) {
        return datagram;
    }
    // The match may start between the hello and the join, so the inquiry lasts until we are in.
    auto question = now >= ask_again_at_ ? inquiry_.poll_datagram(now) : std::nullopt;
    if (!question && !remote_ && (search_.addresses.empty() || now >= began_ + kHeadStart)) {
        return former_inquiry_.poll_datagram(now);
    }
    return question;
}

void Guest::say(std::string_view text) {
    post(LobbyChatRequest{tidy_text(text, kMaxChatBytes)});
}

void Guest::set_ready(bool ready) {
    if (!people_.empty()) {
        post(Readiness{revision_, ready});
    }
}

void Guest::post(const GuestMessage& message) {
    if (staying() && !remote_->congested()) {
        remote_->post(message);
    }
}

void Guest::leave(Time /*now*/) {
    if (roster_) {
        remote_.reset();
    } else {
        end(JoinFailure::Left);
    }
}

void Guest::end(const Outcome& outcome) {
    if (outcome_) {
        return;
    }
    if (std::holds_alternative<JoinFailure>(outcome)) {
        post(GuestLeaving{});
    }
    outcome_ = outcome;
}

bool Guest::finished() const {
    if (!remote_) {
        return outcome_ || roster_;
    }
    // After the start our ack may be lost, so the link stays until the host has stopped asking.
    return outcome_ && remote_->settled();
}

} // namespace cohort::net::lobby
