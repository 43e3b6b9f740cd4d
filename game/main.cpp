#include "game/base/system/system.hpp"
#include "game/cli/program.hpp"

int main(int argc, char** argv) {
    return cohort::game::run_program(cohort::game::os::start_process(argc, argv));
}
