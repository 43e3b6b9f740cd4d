#include "game/ui/overlay/peer_table.hpp"

#include <cmath>

#include <fmt/ranges.h>

#include <imgui.h>

#include "game/base/text/text.hpp"
#include "game/platform/window_probe.hpp"
#include "game/ui/overlay/readouts.hpp"

namespace cohort::game {
namespace {

constexpr int kAckBits = 16;
constexpr double kNoticeableLoss = 0.02;

struct Column {
    const char* title;
    const char* explanation;
    float weight;
};

std::array<Column, 10> peer_columns() {
    return {{
        {tr("Peer"), tr("The other players. Point at a name for more."), 76},
        {tr("Route"), tr("Straight there, through a third player, or through a server's relay."),
         66},
        {tr("RTT"), tr("The round trip: from sending a datagram to hearing that it arrived."), 52},
        {tr("Jitter"), tr("How much the round trip varies."), 40},
        {tr("Loss"), tr("Datagrams lately lost, in the worse direction."), 40},
        {tr("Copies"),
         tr("On a lossy link an ack would come too late, so each bundle is sent this many times "
            "without waiting for one."),
         42},
        {tr("Dup."), tr("Datagrams that arrived twice."), 32},
        {tr("Reord."), tr("Datagrams that arrived after a later one."), 42},
        {tr("kB/s out, in"), tr("Traffic, with IP and UDP headers."), 74},
        {tr("Ack mask"),
         tr("Which of their 16 datagrams before the newest arrived, oldest on the left. Each "
            "datagram that we send carries this back."),
         84},
    }};
}

void draw_ack_mask(const net::LinkStats& link) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float step = std::floor(ImGui::GetContentRegionAvail().x / kAckBits);
    const float height = ImGui::GetTextLineHeight();
    ImGui::Dummy({step * kAckBits, height});
    for (int bit = 0; bit < kAckBits; ++bit) {
        const bool arrived = (link.ack_mask >> bit & 1) != 0;
        // A young link has not had sixteen datagrams to lose.
        const bool sent = bit < link.newest_received || link.datagrams_received > kAckBits;
        const float x = corner.x + step * static_cast<float>(kAckBits - 1 - bit);
        ImGui::GetWindowDrawList()->AddRectFilled(
            {x, corner.y + height * (arrived ? 0.25f : 0.65f)},
            {x + step - 1, corner.y + height * 0.85f},
            imgui_colour(arrived ? readout::kGood : (sent ? readout::kBad : readout::kRule)));
    }
    if (ImGui::IsItemHovered()) {
        readout::tooltip(
            tr("Newest datagram {}, mask {:016b}", link.newest_received, link.ack_mask));
    }
}

std::string details_of(const net::PeerStatus& peer, const Wording& wording) {
    const net::LinkStats& link = peer.link;
    std::string words =
        wording.name(peer.seat) + " (" + net::to_string(peer.address) + ")\n" +
        tr("Sent {} in {} datagrams; {:.1f}% lost lately",
           byte_count(static_cast<double>(link.bytes_sent)), link.datagrams_sent,
           link.loss_out * 100) +
        "\n" +
        tr("Received {} in {} datagrams; {:.1f}% lost lately",
           byte_count(static_cast<double>(link.bytes_received)), link.datagrams_received,
           link.loss_in * 100) +
        "\n" + tr("Last heard {:.0f} ms ago", net::to_ms(peer.silent_for)) + "\n" +
        tr("Their turn clock is {:+.0f} ms from ours", net::to_ms(peer.clock_lead)) + "\n" +
        tr("They have used {:.0f}% of their allowance of stalls", peer.lateness * 100);
    if (peer.slow_computer) {
        words += std::string{"\n"} + tr("Their computer cannot keep up");
    }
    if (!peer.awaiting.empty()) {
        words += "\n" + tr("They are waiting for {}", wording.names(peer.awaiting));
    }
    return words;
}

void draw_peer(const net::PeerStatus& peer, const History::PeerHistory& history,
               const Wording& wording, bool behind_hub) {
    const auto cell = [](const std::string& words, Pixel colour = readout::kPlain) {
        ImGui::TableNextColumn();
        readout::text(words, colour);
    };
    ImGui::TableNextRow();
    cell(wording.name(peer.seat), wording.colour(peer.seat));
    if (ImGui::IsItemHovered()) {
        readout::tooltip(details_of(peer, wording));
    }
    const bool plain_route = peer.member && (peer.route == net::Route::Direct || behind_hub);
    cell(wording.route(peer), plain_route
                                  ? readout::kPlain
                                  : (peer.member || peer.joining ? readout::kLate : readout::kBad));
    if (!peer.member && !peer.joining) {
        return;
    }
    cell(fmt::format("{:.0f} ms", net::to_ms(peer.link.rtt)));
    cell(fmt::format("±{:.0f}", net::to_ms(peer.link.jitter)));
    cell(fmt::format("{:.0f}%", peer.loss * 100),
         peer.loss >= kNoticeableLoss ? readout::kLate : readout::kPlain);
    // There is no link of ours to such a peer, and the hub tells no more of its own.
    if (behind_hub) {
        return;
    }
    cell(fmt::format("×{}", peer.copies));
    cell(std::to_string(peer.link.duplicates));
    cell(std::to_string(peer.link.reordered));
    cell(fmt::format("{:.1f}, {:.1f}", history.sent_per_second / 1000,
                     history.received_per_second / 1000));
    ImGui::TableNextColumn();
    draw_ack_mask(peer.link);
}

void draw_players(const net::SessionStatus& status, const History& history,
                  const Wording& wording) {
    if (status.peers.empty()) {
        readout::text(
            status.phase == net::Phase::Watching
                ? tr("A replay keeps stalls and kicks, but not the state of each link.")
                : tr("No other peers: turns run as in a network match, with nobody to wait for."),
            readout::kFaint);
        return;
    }
    const auto columns = peer_columns();
    if (!ImGui::BeginTable("peers", columns.size(), ImGuiTableFlags_SizingStretchProp)) {
        return;
    }
    for (const Column& column : columns) {
        ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthStretch, column.weight);
    }
    for (const Column& column : columns) {
        ImGui::TableNextColumn();
        readout::heading(column.title, column.explanation);
    }
    for (const net::PeerStatus& peer : status.peers) {
        const bool behind_hub =
            status.star && status.star->hub != peer.seat && status.star->hub != status.seat;
        draw_peer(peer, history.peer(peer.seat), wording, behind_hub);
    }
    ImGui::EndTable();
}

void draw_spectators(const std::vector<std::string>& names) {
    readout::heading(tr("Spectators"), tr("They see the whole map. No turn waits for them."));
    ImGui::SameLine();
    const std::string list = fmt::format("{}", fmt::join(names, ", "));
    readout::wrapped(list, readout::kPlain);
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 size = ImGui::GetItemRectSize();
    note_caption(list, {corner.x, corner.y, size.x, size.y});
}

} // namespace

void draw_peer_table(const net::SessionStatus& status, const History& history,
                     const Wording& wording) {
    draw_players(status, history, wording);
    if (!status.spectators.empty()) {
        draw_spectators(status.spectators);
    }
}

} // namespace cohort::game
