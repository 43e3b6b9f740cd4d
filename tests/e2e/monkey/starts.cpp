#include "tests/e2e/monkey/starts.hpp"

#include <array>
#include <csignal>
#include <fstream>

#include "game/base/text/text.hpp"
#include "game/match/match.hpp"
#include "tests/e2e/player/menus.hpp"
#include "tests/e2e/support/players.hpp"

namespace cohort::test {
namespace {

using game::tr;
using namespace std::chrono_literals;

/// A town with something of everything to click on, and a fight on its way.
constexpr std::string_view kBusyTown = R"(
victory = "conquest"
size = [48, 48]
camera = [20, 20]
reveal = "explored"
seats = [
    { seat = 1, age = 3, resources = { food = 9000, wood = 9000, gold = 9000, stone = 9000 } },
    { seat = 2, age = 3 },
]
buildings = [
    { seat = 1, kind = "town_centre", at = [13, 20] },
    { seat = 1, kind = "barracks", at = [14, 14] },
    { seat = 1, kind = "market", at = [19, 11] },
    { seat = 1, kind = "castle", at = [21, 25] },
    { seat = 1, kind = "monastery", at = [9, 15] },
    { seat = 1, kind = "blacksmith", at = [9, 25] },
    { seat = 1, kind = "house", at = [26, 20] },
    { seat = 1, kind = "farm", at = [16, 25] },
    { seat = 2, kind = "town_centre", at = [40, 40] },
]
units = [
    { seat = 1, kind = "villager", at = [20, 20] },
    { seat = 1, kind = "villager", at = [19, 22] },
    { seat = 1, kind = "villager", at = [18, 19] },
    { seat = 1, kind = "spearman", at = [22, 18] },
    { seat = 1, kind = "knight", at = [23, 16] },
    { seat = 1, kind = "healer", at = [21, 17] },
    { seat = 1, kind = "archer", at = [23, 20] },
    { seat = 2, kind = "knight", at = [34, 12], group = "raiders" },
    { seat = 2, kind = "archer", at = [35, 13], group = "raiders" },
]
orders = [{ second = 3, group = "raiders", order = "attack_move", to = [23, 17] }]
)";

Arguments in_the_town(const Scene& scene) {
    return {"--scenario", scene.launch.home->write("town.toml", kBusyTown)};
}

Player& enter_from_menu(Scene& scene, const char* (*entry)()) {
    Player& player = scene.open({});
    player.press(entry());
    return player;
}

Player& open_solo_setup(Scene& scene) {
    return enter_from_menu(scene, [] { return tr("Single player"); });
}

void open_script_picker(Scene& scene) {
    std::filesystem::create_directory("more");
    std::ofstream{"mine.lua"} << "function think(view, orders) end";
    std::ofstream{"more/broken.lua"} << "function think(";
    Player& player = open_solo_setup(scene);
    choose(player, "level", tr("Your own script…"));
}

Player& play_in_town(Scene& scene, const Arguments& more = {}) {
    Player& player = scene.open(Arguments{"play"} + in_the_town(scene) + more);
    player.await_match();
    return player;
}

void play_on_a_generated_map(Scene& scene) {
    scene
        .open({"play", "--seed", std::to_string(scene.dice.below(1000)), "--resources", "rich",
               "--ai", "easy,idle", "--teams", "1,2,1", "--size", "small"})
        .await_match();
}

Player& press_in_menu(Player& player, const char* entry) {
    player.tap(SDL_SCANCODE_F10);
    player.press(tr(entry));
    return player;
}

/// Leaves a match file and a quick save in the scene's home, and returns the former.
std::string record_a_match(Scene& scene) {
    std::string file = *scene.launch.home / "town.cohort";
    Player& player = play_in_town(scene, {"--record", file});
    player.wait(20s);
    player.tap(SDL_SCANCODE_F9);
    scene.player.reset();
    return file;
}

Player& open_host_form(Scene& scene) {
    return enter_from_menu(scene, [] { return game::tr_in("verb", "Host"); });
}

Player& host_a_lobby(Scene& scene) {
    Player& host = open_host_form(scene);
    host.press(tr("Open the lobby"));
    scene.other.emplace(joining(invite_of(host), "Bob"));
    host.await("Bob");
    return host;
}

void host_a_match(Scene& scene) {
    Player& host = host_a_lobby(scene);
    host.until([&] {
        const std::vector<Player::Target> targets = host.targets();
        if (const auto start = std::ranges::find(targets, tr("Start"), &Player::Target::label);
            start != targets.end()) {
            host.click(start->place.centre());
        }
        return host.in_match();
    });
}

Player& join_a_host(Scene& scene, const Arguments& host, const Arguments& guest = {}) {
    scene.other.emplace(host);
    return scene.open(Arguments{"join", scene.other->address()} + guest);
}

Player& join_a_match(Scene& scene, const Arguments& more = {}) {
    Player& guest = join_a_host(scene, hosting(2, in_the_town(scene) + more));
    guest.until([&] { return guest.in_match() && guest.view().tick > 0; });
    return guest;
}

void lose_the_host(Scene& scene) {
    Player& guest = join_a_match(scene, {"--kick-after", scene.dice.one_in(2) ? "0" : "1"});
    scene.other->signal(SIGKILL);
    guest.until([&] {
        return guest.hud().status.waiting || guest.hud().status.without_majority_for ||
               guest.hud().status.members.size() == 1;
    });
}

constexpr auto kStarts = std::to_array<Start>({
    {"solo match", [](Scene& scene) { play_in_town(scene); }},
    {"main menu", [](Scene& scene) { scene.open({}); }},
    {"solo set-up", [](Scene& scene) { open_solo_setup(scene); }},
    {"solo set-up: script picker", open_script_picker},
    {"settings", [](Scene& scene) { enter_from_menu(scene, [] { return tr("Settings"); }); }},
    {"host form", [](Scene& scene) { open_host_form(scene); }},
    {"join form", [](Scene& scene) { enter_from_menu(scene, [] { return tr("Join"); }); }},
    {"lobby", [](Scene& scene) { host_a_lobby(scene); }},
    {"lobby", [](Scene& scene) { join_a_host(scene, hosting(3)); }},
    {"browser",
     [](Scene& scene) {
         record_a_match(scene);
         scene.open({}).open_browser();
     }},
    {"replay", [](Scene& scene) { scene.open({"replay", record_a_match(scene)}); }},
    {"lockstep lab",
     [](Scene& scene) { enter_from_menu(scene, [] { return tr("Lockstep lab"); }); }},
    {"tutorial", [](Scene& scene) { enter_from_menu(scene, [] { return tr("Tutorial"); }); }},
    {"solo match", play_on_a_generated_map},
    {"solo match: menu", [](Scene& scene) { play_in_town(scene).tap(SDL_SCANCODE_F10); }},
    {"solo match: save",
     [](Scene& scene) { press_in_menu(play_in_town(scene), "Save the match"); }},
    {"solo match: settings", [](Scene& scene) { press_in_menu(play_in_town(scene), "Settings"); }},
    {"solo match: tech tree", [](Scene& scene) { play_in_town(scene).tap(SDL_SCANCODE_F2); }},
    {"solo match: end",
     [](Scene& scene) { press_in_menu(play_in_town(scene), "Resign").tap(SDL_SCANCODE_RETURN); }},
    {"network match", host_a_match},
    {"network match: players",
     [](Scene& scene) { press_in_menu(join_a_match(scene, {"--star"}), "Players and tribute"); }},
    {"network match",
     [](Scene& scene) {
         join_a_host(scene, hosting(1, in_the_town(scene) + Arguments{"--ai", "idle"}),
                     {"--spectate"});
     }},
    {"network match", lose_the_host},
    {"network match: end",
     [](Scene& scene) { press_in_menu(join_a_match(scene), "Resign").tap(SDL_SCANCODE_RETURN); }},
});

} // namespace

Player& Scene::open(const Arguments& arguments) {
    return player.emplace(arguments + Arguments{"--local", "--lang", dice.one_in(4) ? "ja" : "en",
                                                "--window",
                                                dice.one_in(3) ? "1280x720" : "1024x600"},
                          launch);
}

std::span<const Start> monkey_starts() {
    return kStarts;
}

} // namespace cohort::test
