#include "game/cli/program.hpp"

int main(int argc, char** argv) {
    return cohort::game::run_program({argv + 1, argv + argc});
}
