#pragma once

#include <mutex>
#include <optional>

#include "game/base/jobs/job_runner.hpp"
#include "game/records/catalogue.hpp"

namespace cohort::game {

/// The screen that lists a player's saves and recordings.
class FileBrowser final : private Job {
public:
    /// What the player chose in a frame.
    struct Choice {
        enum class Action : std::uint8_t { Stay, Back, Watch, Play, Host };

        Action action = Action::Stay;
        std::filesystem::path file;
    };

    explicit FileBrowser(std::filesystem::path data, JobRunner& jobs = default_job_runner());

    /// Reads the folders again, in the background. What is chosen and sought stays.
    void refresh();
    [[nodiscard]] Choice draw();

private:
    enum class Column : std::uint8_t { Date, Name, Players, Map, Length, Result };

    /// Finds the files, and then reads one a step.
    StepResult step() override;
    void collect();
    [[nodiscard]] std::vector<const CatalogueEntry*> shown() const;
    void draw_headings();
    /// True on a double click.
    [[nodiscard]] bool draw_rows(const std::vector<const CatalogueEntry*>& rows, float height_px);
    void draw_details(const CatalogueEntry* chosen) const;
    [[nodiscard]] Choice::Action draw_buttons(const CatalogueEntry* chosen);
    void confirm_deletion(const CatalogueEntry& chosen);

    JobRunner& jobs_;
    std::filesystem::path data_;
    std::vector<CatalogueEntry> listings_;
    std::filesystem::path chosen_;
    std::string sought_;
    std::string problem_;
    int tab_ = 0;
    Column order_ = Column::Date;
    bool descending_ = true;
    bool deleting_ = false;
    bool reading_ = false;
    bool stale_ = false; ///< A file has come or gone.

    std::mutex mutex_;
    std::vector<CatalogueEntry> arrivals_;
    bool all_arrived_ = false;

    // The job's own.
    std::optional<std::vector<std::filesystem::path>> files_;
    std::size_t files_read_ = 0;

    RunningJob reader_;
};

/// One sentence on a match, for the main menu's Continue.
[[nodiscard]] std::string summary_of(const CatalogueEntry& listing);

} // namespace cohort::game
