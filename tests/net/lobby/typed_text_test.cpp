#include "net/lobby/distinct_name.hpp"
#include "net/lobby/invite.hpp"
#include "net/wire/text.hpp"

#include <gmock/gmock.h>

namespace cohort::net::lobby {
namespace {

using Reading = std::variant<Invite, InviteFault>;

constexpr KeyPin kPin{1, 2, 3, 250, 251, 252};
constexpr Address kAtHome{0xc0a80104, 28800};
const Invite kInvite{
    kPin, {kAtHome}, Address{0xcb007109, 28800}, {}, InviteSecret{9, 8, 7, 6, 5, 4}};

TEST(InviteCode, HoldsEveryMixOfAddressesAndLeavesOutWhatIsUsual) {
    const std::vector<std::vector<Address>> owns{
        {}, {kAtHome}, {{0x0a000001, 5}}, {kAtHome, {0xac110001, 28800}, {0x64400001, 28800}}};
    const std::vector<std::optional<Address>> others{std::nullopt, Address{0xcb007109, 28800},
                                                     Address{0xffffffff, 65535}};
    for (const auto& own : owns) {
        for (const auto& outside : others) {
            for (const auto& server : others) {
                const Invite invite{kPin, own, outside, server};
                const bool leads_somewhere = !own.empty() || outside || server;
                EXPECT_TRUE(!leads_somewhere ||
                            read_invite(write_invite(invite)) == Reading{invite});
            }
        }
    }
    EXPECT_EQ(write_invite({kPin, {kAtHome}}).size(), 24U);
    EXPECT_EQ(write_invite({kPin, {kAtHome}, {}, others[1]}).size(), 32U);
}

TEST(InviteCode, OneThatWasCutShortIsATypo) {
    const std::string code = write_invite(kInvite);
    for (std::size_t length = 9; length < code.size(); ++length) {
        EXPECT_EQ(read_invite(code.substr(0, length)), Reading{InviteFault::Typo}) << length;
    }
}

TEST(InviteCode, ReadsBackHoweverItWasPasted) {
    const std::string code = write_invite(kInvite);
    EXPECT_THAT(code, testing::MatchesRegex("1[0-9A-Z]{3}(-[0-9A-Z]{4}){8}"));
    EXPECT_EQ(read_invite(std::string{code}.replace(4, 1, "\u2013")), Reading{kInvite});
    EXPECT_EQ(read_invite(code), Reading{kInvite});

    std::string sloppy = "\t ";
    for (const char symbol : code) {
        const char lookalike = symbol == '1' ? 'l' : (symbol == '0' ? 'O' : symbol);
        sloppy += symbol == '-' ? ' ' : static_cast<char>(std::tolower(lookalike));
    }
    EXPECT_EQ(read_invite(sloppy + "\u00a0\r\n"), Reading{kInvite});
    std::erase(sloppy, ' ');
    EXPECT_EQ(read_invite(sloppy), Reading{kInvite});
}

TEST(InviteCode, EveryWrongMissingDoubledOrSwappedSymbolIsATypo) {
    std::string code = write_invite(kInvite);
    std::erase(code, '-');
    std::vector<std::string> slips;
    for (std::size_t at = 0; at < code.size(); ++at) {
        for (const char symbol : std::string_view{"0123456789ABCDEFGHJKMNPQRSTUVWXYZ?"}) {
            slips.push_back(std::string{code}.replace(at, 1, 1, symbol));
        }
        slips.push_back(std::string{code}.erase(at, 1));
        slips.push_back(std::string{code}.insert(at, 1, code[at]));
        std::string& swapped = slips.emplace_back(code);
        std::swap(swapped[at], swapped[std::min(at + 1, code.size() - 1)]);
    }
    std::erase(slips, code);
    for (const std::string& slip : slips) {
        EXPECT_EQ(read_invite(slip), Reading{InviteFault::Typo}) << slip;
    }
}

TEST(InviteCode, AddressesAndNamesAreNotMistakenForOne) {
    for (const char* text : {"", "localhost", "192.168.100.200:28800", "pc2", "anns-gaming-desktop",
                             "a-very-long-name-1.example", "a-very-long-name-1:28800"}) {
        EXPECT_EQ(read_invite(text), Reading{InviteFault::NotACode}) << text;
    }
}

TEST(TidyText, LeavesOnePrintableLine) {
    EXPECT_EQ(tidy_text("  a\r\n\tb\x7f", 99), "a b");
    EXPECT_EQ(tidy_text("Zoë 騎士 🐎 %s {}", 99), "Zoë 騎士 🐎 %s {}");
    EXPECT_EQ(tidy_text("\ufeffA\u200bnn", 99), "Ann");
    EXPECT_EQ(tidy_text("\xff\xc0\x80\xed\xa0\x80\xe9", 99), "???????");
    EXPECT_EQ(tidy_text("騎士", 5), "騎");
}

TEST(DistinctName, NumbersEqualNamesWithinTheLimit) {
    const std::string longest(kMaxNameBytes, 'x');
    const std::vector<Person> people{{1, "Ann"}, {2, "ann (2)"}, {3, longest}};
    EXPECT_EQ(distinct_name(" ANN ", seat_at(4), people), "ANN (3)");
    EXPECT_EQ(distinct_name("\n", seat_at(4), people), "Player 4");
    EXPECT_EQ(distinct_name(longest + "y", seat_at(4), people), longest.substr(4) + " (2)");
}

} // namespace
} // namespace cohort::net::lobby
