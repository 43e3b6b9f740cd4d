#include <SDL_events.h>

#include "tests/e2e/window/controls/village.hpp"

namespace cohort::test {
namespace {

using Chat = Village;

TEST_F(Chat, EnterOpensItAfterAClickOnTheGround) {
    ann.click(ann.at(24, 24));
    ann.tap(SDL_SCANCODE_RETURN);
    ann.write("hello");
    ann.tap(SDL_SCANCODE_RETURN);
    ann.await("hello");
}

TEST_F(Chat, ItsButtonOpensItAndItKeepsItsLineThroughClicksElsewhere) {
    ann.press("speech");
    ann.write("one ");
    ann.click(ann.at(24, 24));
    ann.frames();
    ann.write("two ");
    ann.press("To all");
    ann.write("three");
    ann.tap(SDL_SCANCODE_RETURN);
    ann.await("one two three");
}

TEST_F(Chat, NoLetterIsLostThatComesInTheSameFrameAsEnter) {
    SDL_Event enter{.key = {.type = SDL_KEYDOWN,
                            .keysym = {.scancode = SDL_SCANCODE_RETURN, .sym = SDLK_RETURN}}};
    SDL_PushEvent(&enter);
    ann.write("quick");
    ann.set_key(SDL_SCANCODE_RETURN, false);
    ann.tap(SDL_SCANCODE_RETURN);
    ann.await("quick");
}

TEST_F(Chat, CtrlZInANewLineDoesNotReachBackIntoTheLast) {
    ann.tap(SDL_SCANCODE_RETURN);
    ann.write("first");
    ann.tap(SDL_SCANCODE_RETURN);
    ann.tap(SDL_SCANCODE_RETURN);
    ann.tap(SDL_SCANCODE_LCTRL, SDL_SCANCODE_Z);
    ann.write("second");
    ann.tap(SDL_SCANCODE_RETURN);
    ann.await("second");
}

} // namespace
} // namespace cohort::test
