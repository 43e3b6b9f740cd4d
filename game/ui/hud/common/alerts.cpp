#include "game/ui/hud/common/alerts.hpp"

#include <algorithm>

#include "game/base/text/text.hpp"
#include "game/ui/hud/common/hud.hpp"
#include "game/ui/hud/common/wording.hpp"
#include "game/ui/widgets/controls.hpp"

namespace cohort::game {
namespace {

using engine::EventType;

constexpr float kBriefSeconds = 4;
constexpr float kNewsSeconds = 9;
constexpr float kChatSeconds = 16;
constexpr float kBattleSeconds = 20;
constexpr engine::Fixed kBattleReach = engine::Fixed::from_int(14);
constexpr engine::Tick kHousingWarningTicks = 30 * engine::kTicksPerSecond;
constexpr std::size_t kMostMessages = 8;
constexpr std::size_t kMostPings = 32;
constexpr std::size_t kMostAlerts = 5;

/// Chat outlives news when there is no room for both.
void keep_newest(std::deque<Message>& lines) {
    if (lines.size() > kMostMessages) {
        lines.erase(
            std::ranges::min_element(lines.begin(), lines.end() - 1, {}, &Message::until_s));
    }
}

const char* subject_name(const engine::View& view, const engine::Event& event) {
    return event.unit_kind ? name_of((*view.rules)[event.unit_kind])
                           : name_of((*view.rules)[event.building_kind]);
}

} // namespace

void Alerts::hear(const Frame& frame, float now_s) {
    const engine::View& view = *frame.view;
    now_s_ = now_s;
    std::erase_if(messages_, [&](const Message& message) { return message.until_s < now_s; });
    std::erase_if(pings_, [&](const Ping& ping) { return now_s - ping.since_s > Ping::kSeconds; });
    std::erase_if(battles_,
                  [&](const Ping& ping) { return now_s - ping.since_s > kBattleSeconds; });
    if (complaint_ && complaint_->until_s < now_s) {
        complaint_.reset();
    }
    for (const engine::Event& event : frame.events) {
        if (event.seat == view.seat && view.seat != engine::kNature) {
            hear_own(view, event);
        }
        hear_public(view, event);
    }
    for (const Notice& notice : frame.notices) {
        const Pixel warning = notice.tone == Notice::Tone::Fault ? ui::kBad : ui::kGold;
        post(ui::one_line(notice.text), notice.tone == Notice::Tone::News ? ui::kText : warning,
             kChatSeconds);
    }
    for (const ChatLine& line : frame.chat) {
        hear_chat(view, line);
    }
    check_housing(view);
}

void Alerts::complain(std::string text) {
    complaint_ = {.text = std::move(text), .colour = ui::kBad, .until_s = now_s_ + kBriefSeconds};
}

void Alerts::post(std::string text, Pixel colour, float seconds) {
    const auto same = std::ranges::find_if(
        messages_, [&](const Message& old) { return old.speaker.empty() && old.text == text; });
    int times = 1;
    if (same != messages_.end()) {
        times += same->times;
        messages_.erase(same);
    }
    messages_.push_back(
        {.text = std::move(text), .colour = colour, .until_s = now_s_ + seconds, .times = times});
    keep_newest(messages_);
}

void Alerts::alert(engine::Vec place, Pixel colour) {
    if (pings_.size() < kMostPings) {
        pings_.push_back({place, colour, now_s_});
    }
    remember(place);
    alert_holds_until_s_ = now_s_ + kNewsSeconds;
}

void Alerts::remember(engine::Vec place) {
    constexpr engine::Fixed kSamePlace = engine::Fixed::from_int(6);
    std::erase_if(alerts_, [&](engine::Vec old) { return within(old, place, kSamePlace); });
    alerts_.push_front(place);
    alerts_.resize(std::min(alerts_.size(), kMostAlerts));
    visiting_until_s_ = -1;
}

std::optional<engine::Vec> Alerts::visit_alert() {
    constexpr float kVisitSeconds = 1.5F;
    if (alerts_.empty()) {
        return std::nullopt;
    }
    visited_ = now_s_ < visiting_until_s_ ? (visited_ + 1) % alerts_.size() : 0;
    visiting_until_s_ = now_s_ + kVisitSeconds;
    return alerts_[visited_];
}

void Alerts::hear_own(const engine::View& view, const engine::Event& event) {
    const auto finished = [&](std::string text, Pixel colour, float seconds) {
        post(std::move(text), colour, seconds);
        // A new villager must not steal the key that was about to show an attack.
        if (now_s_ >= alert_holds_until_s_) {
            remember(event.position);
        }
    };
    const engine::Rules& rules = *view.rules;
    if (event.type == EventType::Attacked) {
        hear_attack(view, event);
    } else if (event.type == EventType::UnitTrained) {
        finished(tr("{} ready", subject_name(view, event)), ui::kText, kBriefSeconds);
    } else if (event.type == EventType::BuildingFinished && !rules[event.building_kind].wall) {
        finished(tr("{} built", subject_name(view, event)), ui::kText, kBriefSeconds);
    } else if (event.type == EventType::Researched && rules[event.technology].reaches_age == 0) {
        finished(tr("{} researched", name_of(rules[event.technology])), ui::kGood, kNewsSeconds);
    } else if (event.type == EventType::Refused && event.refusal != engine::Refusal::NeedsHousing) {
        complain(refusal_text(view, {{.unit_kind = event.unit_kind,
                                      .building_kind = event.building_kind,
                                      .technology = event.technology},
                                     event.refusal}));
    }
}

void Alerts::hear_attack(const engine::View& view, const engine::Event& event) {
    const bool known = std::ranges::any_of(battles_, [&](const Ping& battle) {
        return within(battle.place, event.position, kBattleReach);
    });
    if (known || event.other == engine::kNature || view.is_ally(event.other)) {
        return;
    }
    battles_.push_back({.place = event.position, .since_s = now_s_});
    post(tr("{} under attack by {}!", subject_name(view, event), seat_name(view, event.other)),
         ui::kBad, kNewsSeconds);
    alert(event.position, ui::kBad);
}

void Alerts::hear_public(const engine::View& view, const engine::Event& event) {
    const auto announce = [&](const char* pattern, const auto&... more) {
        post(tr(pattern, seat_name(view, event.seat), more...), ui::kGold, kChatSeconds);
    };
    switch (event.type) {
    case EventType::AgeReached:
        announce(tr_noop("{} has reached the {}."),
                 name_of(view.rules->age(static_cast<engine::Age>(event.amount))));
        break;
    case EventType::Tribute:
        announce(tr_noop("{} sent {} {} to {}."), event.amount, name_of(event.resource),
                 seat_name(view, event.other));
        break;
    case EventType::WonderStarted:
        announce(tr_noop("{} has begun a wonder."));
        alert(event.position, seat_colour(view, event.seat));
        break;
    case EventType::WonderFinished:
        announce(tr_noop("{} has finished a wonder!"));
        alert(event.position, seat_colour(view, event.seat));
        break;
    case EventType::Flare:
        announce(tr_noop("{} signals a place on the map."));
        alert(event.position, ui::legible(seat_colour(view, event.seat)));
        break;
    case EventType::WonderLost:
        announce(tr_noop("The wonder of {} has fallen."));
        break;
    case EventType::TreatyEnded:
        post(tr("The treaty has ended."), ui::kGold, kChatSeconds);
        break;
    case EventType::Resigned:
        announce(tr_noop("{} has resigned."));
        break;
    case EventType::Defeated:
        announce(tr_noop("{} has been defeated."));
        break;
    default:
        break;
    }
}

void Alerts::hear_chat(const engine::View& view, const ChatLine& line) {
    const std::string name =
        line.spectator.empty() ? seat_name(view, line.from) : tr("{} (watching)", line.spectator);
    const Pixel colour = ui::legible(seat_colour(view, line.from));
    const Message said{.speaker = line.allies_only ? tr("{} (to allies):", name) : tr("{}:", name),
                       .text = ui::one_line(line.text),
                       .colour = colour,
                       .until_s = now_s_ + kChatSeconds};
    for (std::deque<Message>* lines : {&messages_, &conversation_}) {
        lines->push_back(said);
        keep_newest(*lines);
    }
}

void Alerts::check_housing(const engine::View& view) {
    const bool housed =
        std::ranges::any_of(view.buildings, [&](const engine::BuildingView& building) {
            return building.owner == view.seat &&
                   building.production.held_up == engine::Refusal::NeedsHousing;
        });
    if (housed && view.tick >= next_housing_warning_) {
        next_housing_warning_ = view.tick + kHousingWarningTicks;
        post(tr("You need more houses."), ui::kGold, kNewsSeconds);
    }
}

} // namespace cohort::game
