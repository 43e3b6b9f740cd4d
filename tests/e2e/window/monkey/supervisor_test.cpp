#include "tests/e2e/monkey/supervisor.hpp"

#include <cstdlib>
#include <stdexcept>

#include <gmock/gmock.h>
#include <imgui.h>
#include <unistd.h>

namespace cohort::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(Supervisor, TellsOfACrashWithWhatLedToIt) {
    const Verdict verdict = supervise([](Journal& journal) {
        journal.count_input("lobby");
        journal.note("key Return");
        std::abort();
    });
    EXPECT_THAT(verdict.failure,
                AllOf(HasSubstr("crashed"), HasSubstr("after 1 inputs"), HasSubstr("key Return")));
    EXPECT_THAT(verdict.inputs_by_screen, testing::ElementsAre(testing::Pair("lobby", 1)));
}

TEST(Supervisor, TellsOfAnAssertionInsideImGui) {
    EXPECT_THAT(supervise([](Journal&) {
                    ImGui::CreateContext();
                    ImGui::NewFrame();
                }).failure,
                HasSubstr("Assertion"));
}

TEST(Supervisor, TellsOfAnExceptionAndOfAHang) {
    EXPECT_THAT(supervise([](Journal&) { throw std::runtime_error{"no way out"}; }).failure,
                HasSubstr("no way out"));
    EXPECT_THAT(supervise([](Journal&) { pause(); }, std::chrono::seconds{1}).failure,
                HasSubstr("hung"));
}

} // namespace
} // namespace cohort::test
