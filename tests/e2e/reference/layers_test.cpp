// The lint that keeps the folders in order.

#include <map>

#include <gmock/gmock.h>

#include "game/base/files/folders.hpp"
#include "tests/e2e/support/process.hpp"

namespace cohort::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// What the lint objects to in a checkout of these files. Empty if it passes.
std::string objection_to_layout(const std::map<std::string, std::string>& files) {
    const ScratchFolder root;
    for (const char* layer : {"engine", "net", "game", "assets", "tests"}) {
        std::filesystem::create_directories(root / layer);
    }
    for (const auto& [path, code] : files) {
        std::filesystem::create_directories((root / path).parent_path());
        root.write(path, code);
    }
    Process lint{{game::assets_folder().parent_path() / ".ci/layers", root.path()}};
    return lint.wait() == 0 ? "" : "refused: " + lint.errors();
}

std::string including(const std::string& header) {
    return "#include \"" + header + "\"\n";
}

TEST(Layers, AFolderMayUseThoseBeforeItAlone) {
    EXPECT_EQ(objection_to_layout({{"net/mesh/a.hpp", including("net/wire/b.hpp")}}), "");
    EXPECT_THAT(objection_to_layout({{"net/wire/b.hpp", including("net/mesh/a.hpp")}}),
                HasSubstr("net/wire may not use net/mesh"));
    EXPECT_THAT(objection_to_layout({{"net/wire/b.hpp", including("../mesh/a.hpp")}}),
                HasSubstr("from the top of the checkout"));
    EXPECT_THAT(objection_to_layout({{"net/novel/a.hpp", including("net/wire/b.hpp")}}),
                HasSubstr("net/novel has no place"));
}

TEST(Layers, NoFoldersAtAnyDepthIncludeEachOther) {
    EXPECT_THAT(objection_to_layout({{"game/ui/hud/a.hpp", including("game/ui/lab/b.hpp")},
                                     {"game/ui/lab/b.hpp", including("game/ui/input/c.hpp")},
                                     {"game/ui/input/c.cpp", including("game/ui/hud/a.hpp")}}),
                AllOf(HasSubstr("include each other"), HasSubstr("game/ui/lab")));
    EXPECT_THAT(objection_to_layout({{"game/bots/a.cpp", including("game/bots/api/b.hpp")},
                                     {"game/bots/api/b.hpp", including("game/bots/a.hpp")}}),
                HasSubstr("game/bots/api"));
    EXPECT_THAT(objection_to_layout({{"game/ui/hud/x/a.cpp", including("game/ui/lab/b.hpp")},
                                     {"game/ui/lab/b.cpp", including("game/ui/hud/y/c.hpp")}}),
                HasSubstr("game/ui/hud/**"));
}

TEST(Layers, TwoTypesOfOneLayerDoNotShareAName) {
    const std::string type = "struct Surface {};\n";
    const std::string alias = "using Surface = int;\n";
    EXPECT_EQ(objection_to_layout({{"game/ui/a.hpp", type}, {"net/wire/b.hpp", alias}}), "");
    EXPECT_THAT(objection_to_layout({{"game/ui/a.hpp", type}, {"game/base/b.hpp", alias}}),
                HasSubstr("Surface is a type in both"));
}

} // namespace
} // namespace cohort::test
