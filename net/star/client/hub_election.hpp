#pragma once

#include "net/star/hub/hub_state.hpp"

namespace cohort::net::star {

/// A member's watch on its hub, and its choice of whether to take a lost one's place. Members that
/// have lost the hub tell each other so; once more than half do, the first of them bids for a term.
/// Each promises itself to one bidder in a term, and a hub opens on promises from more than half.
class HubElection {
public:
    enum class Occasion : std::uint8_t {
        Named,    ///< The hub has closed, and named this member.
        Majority, ///< Most of the members have lost it, and promised themselves to this one.
        Split,    ///< The player goes on with whoever is there.
    };

    HubElection(Time now, Seat own, Duration kick_after);

    void heard_hub(Time when);
    /// We have a new hub, so what was said about the last one is void.
    void follow(HubTerm term);
    /// Another player is looking for a hub to follow ours. It gets our promise if it bids for a
    /// later term than we have promised in, and holds every turn that we do.
    void heard_stranded(Time now, Seat seat, const StarHello& hello);
    /// Bids, if it is our turn.
    void consider_bid(Time now, SeatSet members);
    /// The player would go on without a majority. The request lasts until a hub is heard.
    void request_split(Time now) { split_requested_at_ = split_requested_at_.value_or(now); }
    /// Another's split has answered. It binds nobody who may still get the old hub or a majority.
    [[nodiscard]] bool accept_split(Time now, SeatSet members);
    /// Call it often: a time in which this process stood still is not held against the hub.
    void look(Time now, TurnNumber first_lacking);

    [[nodiscard]] Duration silence(Time now) const { return detector_.silence(now, kHub); }
    /// The hub has been silent for as long as a player would be waited for.
    [[nodiscard]] bool given_up(Time now) const { return silence(now) >= patience(); }
    [[nodiscard]] bool has_majority(Time now, SeatSet members) const {
        return detector_.kick_after() > 0s && is_majority(stranded(now) & members, members);
    }
    /// What our election messages say: the hub that we have bid for or promised ourselves to, if
    /// any.
    [[nodiscard]] HubTerm promise() const { return promise_; }
    [[nodiscard]] bool elected(Time now, SeatSet members) const;
    /// Those who ask for it at one moment take turns, so that the first opens a hub for them all.
    [[nodiscard]] bool should_split(Time now, SeatSet members) const;
    /// Until a new hub is opened, if that is coming.
    [[nodiscard]] std::optional<Duration> takeover_in(Time now, SeatSet members) const;

    /// Of the hub that this member would open.
    [[nodiscard]] HubTerm next_term(Occasion occasion) const {
        return occasion == Occasion::Majority ? promise_ : HubTerm{term_.number + 1, own_};
    }
    /// Completes the setup of a hub that follows the one in the game of `old_host`.
    void leave_behind(Time now, Occasion occasion, Seat old_host, MatchId new_id,
                      HubSetup& setup) const;

private:
    /// The failure detector watches the hub under the one value that is no seat.
    static constexpr Seat kHub = Seat::None;

    struct Elector {
        TurnNumber turn = 0;
        HubTerm promise;
    };

    [[nodiscard]] Duration patience() const;
    [[nodiscard]] SeatSet stranded(Time now) const;
    /// How many of the stranded members come before us: by the turns they hold, then by seat.
    [[nodiscard]] int rank(Time now, SeatSet members) const;

    Seat own_;
    FailureDetector detector_;
    bool ever_heard_ = false;
    std::optional<Time> split_requested_at_;
    Time split_refused_at_ = kLongAgo;
    HubTerm term_;
    TurnNumber turn_ = 0; ///< The first that we lack.
    PerSeat<Elector> electors_;
    HubTerm promise_;
    Time promised_at_ = kLongAgo;
};

} // namespace cohort::net::star
