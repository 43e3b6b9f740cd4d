#pragma once

#include <memory>
#include <string>

namespace cohort::game {

/// Prints lines to standard output from a thread of its own, so that a full pipe or a halted
/// terminal stalls no match. What cannot wait is left out, and counted.
class Printer {
public:
    Printer();
    /// Waits a few seconds for what is still unprinted. If nobody reads it, the process ends there.
    ~Printer();
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;

    void print(std::string line);

private:
    struct Tray;
    std::unique_ptr<Tray> tray_;
};

} // namespace cohort::game
