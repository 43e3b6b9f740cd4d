#include "game/online/lobby/hosted_lobby.hpp"

#include <numeric>

#include "game/base/text/text.hpp"
#include "game/match/gate_news.hpp"
#include "game/online/lobby/link_advice.hpp"
#include "game/online/lobby/saved_match_seats.hpp"
#include "game/online/lobby/seating.hpp"

namespace cohort::game {
namespace {

using Ready = net::lobby::Host::Ready;

constexpr std::size_t kPortsToTry = 100;
/// What the seats and names of people who are still to come may add to a plan.
constexpr std::size_t kRoomForPeopleBytes = 4096;

Result<> check_for_hosting(const Plan& plan) {
    const std::size_t bytes = encode(plan).size();
    if (bytes > net::kMaxWelcomeBytes - kRoomForPeopleBytes) {
        return fail(
            tr("the rules, scenario and scripts come to {} bytes, and at most {} can be sent",
               bytes, net::kMaxWelcomeBytes - kRoomForPeopleBytes));
    }
    if (std::ranges::count(plan.setup.seats, engine::Controller::Person,
                           &engine::SeatSetup::controller) == 0) {
        return fail(tr("the match has no seat for the host"));
    }
    return check(plan);
}

bool same_seating(const std::vector<net::Person>& one, const std::vector<net::Person>& other) {
    return std::ranges::equal(one, other, {}, &net::Person::id, &net::Person::id);
}

/// Whether there are players, each in a person's seat of their own.
bool well_seated(const std::vector<net::RosterSeat>& players, const engine::MatchSetup& setup) {
    return !players.empty() && std::ranges::all_of(players, [&](const net::RosterSeat& player) {
        const int number = net::number_of(player.seat);
        return number >= 1 && number <= std::ssize(setup.seats) &&
               setup.seats[number - 1].controller == engine::Controller::Person &&
               std::ranges::count(players, player.seat, &net::RosterSeat::seat) == 1;
    });
}

std::unique_ptr<HostedLobby> for_rematch(std::shared_ptr<Endpoint> endpoint, Plan plan,
                                         const FormerLobby& lobby) {
    std::vector<net::lobby::ReservedSeat> players;
    players.reserve(lobby.players.size());
    for (const net::RosterSeat& player : lobby.players) {
        players.push_back(
            {player.seat, player.key, plan.setup.seats[net::number_of(player.seat) - 1].name});
    }
    return std::make_unique<HostedLobby>(std::move(endpoint),
                                         Hosting{.plan = std::move(plan),
                                                 .options = lobby.options,
                                                 .fixed_seats = lobby.fixed_seats,
                                                 .start_when_full = lobby.start_when_full},
                                         players);
}

} // namespace

Result<std::unique_ptr<HostedLobby>> HostedLobby::open(const OnlineOptions& online,
                                                       Hosting hosting) {
    if (const Result<> sound = check_for_hosting(hosting.plan); !sound) {
        return tl::unexpected{sound.error()};
    }
    std::vector<std::uint16_t> ports(kPortsToTry);
    std::iota(ports.begin(), ports.end(), net::kDefaultPort);
    auto endpoint =
        Endpoint::open(online, IdentityStore::claim(online.folder, clues_to(online)), ports);
    if (!endpoint) {
        return tl::unexpected{endpoint.error()};
    }
    auto lobby = std::make_unique<HostedLobby>(std::move(*endpoint), std::move(hosting));
    lobby->secure_key();
    return lobby;
}

HostedLobby::HostedLobby(std::shared_ptr<Endpoint> endpoint, Hosting hosting,
                         const std::vector<net::lobby::ReservedSeat>& last_players)
    : LobbyRole{std::move(endpoint)}, fixed_seats_{hosting.fixed_seats},
      start_when_full_{hosting.start_when_full}, wait_for_{hosting.wait_for} {
    net::lobby::Self self = endpoint_->self();
    view_.stage = LobbyView::Stage::Lobby;
    view_.hosting = true;
    view_.you = net::kHostId;
    view_.options = hosting.options;
    if (hosting.plan.resumed) {
        places_ = seats_in_save(hosting.plan, self.identity.key, self.name);
        self.name = self.name.empty() ? places_.front().name : self.name;
    } else if (hosting.plan.setup.scenario) {
        places_ = last_players;
    } else if (!last_players.empty()) {
        hosting.plan.setup = with_players_first(std::move(hosting.plan.setup), last_players);
        rematch_seats_ = RematchSeats{{last_players.begin() + 1, last_players.end()}};
    }
    view_.plan = std::make_shared<const Plan>(std::move(hosting.plan));
    host_ = std::make_shared<net::lobby::Host>(std::move(self), net::lobby::Terms{},
                                               endpoint_->hosts_access(), places_);
    host_->set_attended(!endpoint_->online().headless);
    endpoint_->serve(host_);
    endpoint_->begin_hosting(std::move(hosting.invite_callbacks));
    follow_people();
}

void HostedLobby::review(net::Time now) {
    if (view_.stage != LobbyView::Stage::Lobby) {
        return;
    }
    follow_people();
    while (const auto request = host_->poll_request()) {
        take_choice(request->person, decode_choice(request->bytes));
    }
    const std::size_t seats = peoples_seats(view_.plan->setup);
    const bool full =
        count_players(view_.people) >= std::min(wait_for_ > 0 ? wait_for_ : seats, seats);
    const bool server_unknown =
        view_.options.on_server && endpoint_->nat_traversal().looking_up_server();
    if (start_when_full_ && full && !server_unknown && host_->all_settled() &&
        !host_->awaits_direct_way(now)) {
        begin_match();
    }
}

void HostedLobby::follow_people() {
    if (!same_seating(view_.people, host_->people())) {
        Plan plan = *view_.plan;
        seat_people(plan.setup, host_->people());
        publish(std::move(plan), Ready::Keep);
        vouch_for_people();
    }
    follow_gate();
    follow(*host_);
    host_->set_venue(endpoint_->nat_traversal().venue());
    view_.obstacle = obstacle();
    advise();
}

void HostedLobby::follow_gate() {
    using enum LobbyView::AdmissionMode;
    net::lobby::AdmissionGate& gate = host_->gate();
    const net::lobby::Access& access = *host_->access();
    endpoint_->keep(access);
    if (access.password == 0) {
        view_.admission_mode = access.open ? Open : Code;
    } else {
        view_.admission_mode = gate.policy().password.empty() ? PasswordForgotten : Password;
    }
    view_.callers = gate.waiting();
    while (const auto news = gate.poll_news()) {
        announce({}, put_in_words(*news));
    }
}

void HostedLobby::answer(net::Time now, net::lobby::CallerId caller, bool admit) {
    host_->gate().answer(now, caller, admit);
    follow_gate();
}

void HostedLobby::renew_code() {
    if (view_.stage == LobbyView::Stage::Lobby) {
        host_->renew_code();
        announce({}, tr("You have made a new invite code. The old one admits nobody now."));
        follow_people();
    }
}

void HostedLobby::set_password(const std::string& password) {
    if (view_.stage == LobbyView::Stage::Lobby &&
        view_.admission_mode == LobbyView::AdmissionMode::PasswordForgotten) {
        host_->set_password(password);
        endpoint_->keep_password(password);
        follow_gate();
    }
}

void HostedLobby::vouch_for_people() {
    std::vector<net::PublicKey> keys;
    keys.reserve(host_->people().size());
    for (const net::Person& person : host_->people()) {
        keys.push_back(host_->key_of(person.id));
    }
    endpoint_->nat_traversal().vouch_for(std::move(keys));
}

void HostedLobby::seat_people(engine::MatchSetup& setup, std::span<const net::Person> people) {
    if (!places_.empty()) {
        name_saved_seats(setup, places_, people);
        return;
    }
    // Those who have just come are last.
    const auto stayers = people.first(std::ranges::count_if(people, [&](const net::Person& person) {
        return person.id == net::kHostId ||
               std::ranges::count(view_.people, person.id, &net::Person::id) > 0;
    }));
    reseat(setup, view_.people, stayers, fixed_seats_, rematch_seats_.count());
    for (const net::Person& person : people.subspan(stayers.size())) {
        if (person.seat != net::Seat::None) {
            rematch_seats_.welcome(setup, net::number_of(person.seat) - 1, host_->key_of(person.id),
                                   !fixed_seats_);
        }
    }
    reseat(setup, people, people, fixed_seats_, rematch_seats_.count());
    rematch_seats_.label_seats(setup, count_players(people));
}

std::size_t HostedLobby::peoples_seats(const engine::MatchSetup& setup) const {
    return places_.empty() ? count_peoples_seats(setup) : places_.size();
}

void HostedLobby::advise() {
    const net::Person* const poor = view_.options.star ? nullptr : weak_link(view_.people);
    view_.advice = poor == nullptr ? ""
                                   : tr("{} has a poor link. In a star it would stall nobody else.",
                                        poor->name);
    if (poor != nullptr && !std::exchange(advised_, true)) {
        announce({}, view_.advice);
    }
}

FormerLobby HostedLobby::as_started() const {
    // Of a saved match's plan, the world stays behind.
    return {.plan = encode(Plan{agreed_->rules, agreed_->setup}),
            .options = view_.options,
            .players = host_->roster()->players,
            .fixed_seats = fixed_seats_,
            .start_when_full = start_when_full_,
            .server = endpoint_->online().server,
            .listed = endpoint_->online().listed};
}

std::unique_ptr<LobbyRole> HostedLobby::rematch_lobby() const {
    return for_rematch(endpoint_, {agreed_->rules, agreed_->setup}, as_started());
}

std::unique_ptr<HostedLobby> HostedLobby::reopen(std::shared_ptr<Endpoint> endpoint,
                                                 const FormerLobby& lobby) {
    auto plan = decode_plan(lobby.plan);
    if (!plan || plan->resumed || !well_seated(lobby.players, plan->setup)) {
        return nullptr;
    }
    return for_rematch(std::move(endpoint), std::move(*plan), lobby);
}

void HostedLobby::take_choice(net::PersonId person, const SeatChoice& choice) {
    const auto chooser = std::ranges::find(view_.people, person, &net::Person::id);
    if (view_.stage == LobbyView::Stage::Lobby && chooser != view_.people.end() &&
        chooser->seat != net::Seat::None && !view_.plan->resumed) {
        Plan plan = *view_.plan;
        grant(plan, view_.people, chooser->seat, choice);
        if (encode(plan) != host_->terms().content) {
            publish(std::move(plan), Ready::Clear);
            follow_people();
        }
    }
}

Result<> HostedLobby::edit(const std::function<void(Plan&, net::MatchOptions&)>& change) {
    if (view_.stage != LobbyView::Stage::Lobby) {
        return fail(tr("the match has begun"));
    }
    Plan plan = *view_.plan;
    net::MatchOptions options = view_.options;
    change(plan, options);
    if (view_.plan->resumed && encode(plan) != host_->terms().content) {
        return fail(tr("a saved match goes on as it was set up"));
    }
    if (places_.empty()
            ? count_peoples_seats(plan.setup) < count_players(view_.people) + rematch_seats_.count()
            : plan.setup.seats.size() != view_.plan->setup.seats.size()) {
        return fail(tr("the first seats belong to the people who are here"));
    }
    seat_people(plan.setup, view_.people);
    return check_for_hosting(plan).map([&] {
        if (encode(plan) != host_->terms().content ||
            net::encode(options) != net::encode(view_.options)) {
            view_.options = options;
            publish(std::move(plan), Ready::Clear);
            follow_people();
        }
    });
}

void HostedLobby::publish(Plan plan, Ready ready) {
    const engine::MatchSetup& setup = plan.setup;
    view_.options.speed_percent = static_cast<std::uint16_t>(setup.speed_percent);
    const std::size_t room =
        fixed_seats_ || !places_.empty() ? peoples_seats(setup) : room_to_grow(setup);
    net::lobby::Terms terms{
        .content = encode(plan), .options = view_.options, .room = static_cast<std::uint8_t>(room)};
    terms.bots = seats_without(setup, host_->people());
    host_->set_terms(std::move(terms), ready);
    view_.plan = std::make_shared<const Plan>(std::move(plan));
}

void HostedLobby::kick(net::Time now, net::PersonId person) {
    // The host's own key, which stands in for a person who is not there, kicks nobody.
    endpoint_->nat_traversal().kick(now, host_->key_of(person));
    host_->kick(now, person);
    review(now);
}

std::string HostedLobby::obstacle() const {
    for (const net::Person& person : view_.people) {
        if (person.seat != net::Seat::None && !person.ready) {
            return tr("{} is not ready.", person.name);
        }
    }
    if (view_.plan->setup.scenario || !places_.empty()) {
        return {};
    }
    engine::MatchSetup setup = view_.plan->setup;
    close_open_seats(setup, count_players(view_.people));
    if (setup.seats.size() < 2) {
        return tr("Wait for another player, or add a bot.");
    }
    const std::uint8_t team = setup.seats.front().team;
    if (team != 0 && setup.victory != engine::Victory::None &&
        std::ranges::count(setup.seats, team, &engine::SeatSetup::team) ==
            std::ssize(setup.seats)) {
        return tr("Everyone is on one team. Change a team, or add a bot.");
    }
    return {};
}

void HostedLobby::start() {
    if (view_.stage == LobbyView::Stage::Lobby && obstacle().empty() && host_->all_settled()) {
        begin_match();
    }
}

void HostedLobby::begin_match() {
    Plan plan = *view_.plan;
    if (places_.empty()) {
        close_open_seats(plan.setup, count_players(view_.people));
    }
    agreed_ = std::make_shared<const Plan>(plan);
    settle(plan);
    publish(std::move(plan), Ready::Keep);
    host_->start();
    view_.stage = LobbyView::Stage::Started;
}

} // namespace cohort::game
