#include "tests/game/support/virtual_match.hpp"

#include <stdexcept>

#include "game/content/scenario_loader.hpp"
#include "tests/engine/support/shipped_rules.hpp"

namespace cohort::game {

Plan scenario_plan(std::string_view scenario, int people) {
    Plan plan{.rules = engine::shipped_rules()};
    for (int person = 0; person < people; ++person) {
        engine::add_seat(plan.setup, engine::Controller::Person);
    }
    auto parsed = parse_scenario(scenario, *plan.rules);
    if (!parsed) {
        throw std::invalid_argument{parsed.error().message};
    }
    engine::use_scenario(plan.setup, std::move(*parsed));
    return plan;
}

VirtualMatch::VirtualMatch(const Plan& plan, Options options)
    : peers_{plan, std::move(options)}, computers_(peers_.size()) {}

int VirtualMatch::add_spectator(int through) {
    computers_.emplace_back();
    return peers_.add_spectator(through);
}

void VirtualMatch::set_unplugged(int number, bool unplugged) {
    for (int other = 1; other <= peers_.size(); ++other) {
        peers_.set_cut(number, other, unplugged);
        peers_.set_cut(other, number, unplugged);
    }
}

void VirtualMatch::draw() {
    next_frame_ += kFrame;
    for (int number = 1; number <= peers_.size(); ++number) {
        if (Peer* drawn = peers_.peer(number)) {
            Computer& computer = (*this)[number];
            computer.frame = drawn->frame();
            for (const Notice& notice : computer.frame.notices) {
                computer.notices.push_back(notice.text);
            }
            computer.chat.insert(computer.chat.end(), computer.frame.chat.begin(),
                                 computer.frame.chat.end());
        }
    }
}

bool VirtualMatch::run_until(const std::function<bool()>& done, net::Duration longest) {
    const net::Time end = now() + longest;
    const auto drawn_and_done = [&] {
        if (now() >= next_frame_) {
            draw();
        }
        return done();
    };
    while (!peers_.run_until(std::min(end, next_frame_), drawn_and_done)) {
        if (now() >= end) {
            return false;
        }
    }
    return true;
}

void VirtualMatch::run_for(net::Duration duration) {
    std::ignore = run_until([] { return false; }, duration);
}

} // namespace cohort::game
