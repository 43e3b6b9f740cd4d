// What keeps the game to the part of Dear ImGui that it can rely on.

#include <gmock/gmock.h>

#include "game/base/files/folders.hpp"
#include "tests/e2e/support/process.hpp"

namespace cohort::test {
namespace {

using testing::HasSubstr;

std::filesystem::path in_checkout(std::string_view path) {
    return game::assets_folder().parent_path() / path;
}

/// What CMake objects to in that release of ImGui, on one line. Empty if it accepts it.
std::string objection_to_release(const std::string& version) {
    const ScratchFolder folder;
    folder.write("imgui.h", "#define IMGUI_VERSION       \"" + version + "\"\n");
    const auto script = folder.write(
        "check.cmake", "include(\"" + in_checkout("packaging/cmake/imgui_version.cmake").string() +
                           "\")\nrequire_supported_imgui(\"" + folder.path().string() + "\")\n");
    Process cmake{{"cmake", "-P", script}};
    return cmake.wait() == 0 ? "" : cmake.errors();
}

/// What the lint objects to in a file that includes ImGui's private header.
std::string objection_to_code(const std::string& path, const std::string& code) {
    const ScratchFolder root;
    for (const char* folder : {"game/platform", "tests"}) {
        std::filesystem::create_directories(root / folder);
    }
    root.write(path, "#include <imgui_internal.h>\n" + code + "\n");
    Process lint{{in_checkout(".ci/imgui-internals"), root.path()}};
    return lint.wait() == 0 ? "" : lint.errors();
}

TEST(ImGui, CMakeTakesTheReleasesOfDebian12And13AndNamesAnyOther) {
    EXPECT_EQ(objection_to_release("1.86"), "");
    EXPECT_EQ(objection_to_release("1.90.1"), "");
    for (const std::string version : {"1.85", "1.89.9", "1.90.10", "1.92.0 WIP"}) {
        EXPECT_THAT(objection_to_release(version), HasSubstr("not support Dear ImGui " + version));
    }
}

TEST(ImGui, TheLintLetsItsInternalsBeReadButNotWritten) {
    const std::string reader = "game/platform/imgui_state.cpp";
    EXPECT_EQ(objection_to_code(reader, "const ImGuiContext& c = *ImGui::GetCurrentContext();"),
              "");
    EXPECT_THAT(objection_to_code("game/other.cpp", ""), HasSubstr("imgui_state.hpp"));
    EXPECT_THAT(objection_to_code(reader, "GImGui->InputTextState.ClearText();"),
                HasSubstr("as const"));
    EXPECT_THAT(objection_to_code(reader, "context().CurrentWindow->DC.TextWrapPos = 0;"),
                HasSubstr("Assign to none"));
    EXPECT_THAT(objection_to_code("tests/any.cpp", "ImGui::ClearActiveID();"),
                HasSubstr("not in ImGui's public interface"));
}

} // namespace
} // namespace cohort::test
