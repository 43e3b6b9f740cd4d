#include "game/cli/program.hpp"
#include "game/support/system/system.hpp"

int main(int argc, char** argv) {
    return cohort::game::run_program(cohort::game::os::start_process(argc, argv));
}
