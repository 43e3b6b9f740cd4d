#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/base/files/file_lock.hpp"
#include "game/base/files/output_file.hpp"
#include "game/base/files/spool.hpp"
#include "game/base/jobs/job_runner.hpp"
#include "game/base/text/text.hpp"
#include "game/records/catalogue.hpp"
#include "game/records/match_file_writer.hpp"
#include "game/records/save_done.hpp"

namespace cohort::game {

/// Where a match is written as it runs.
struct Destinations {
    std::filesystem::path folder; ///< Gets an automatic file, and is pruned. Empty: none.
    std::filesystem::path file;   ///< Empty: none.
    std::filesystem::path spared; ///< Never pruned: the file that was loaded.
    /// Hears, once at most and from the `WriterJob`, that writing has failed.
    std::function<void(std::string)> warn;
    /// Hears, from there too, the new name of what was at `file` before.
    std::function<void(std::string)> tell = [](const std::string& news) {
        print_line(stderr, news);
    };
    Pool pool = Pool::Person; ///< Of the automatic file.
};

/// Does all the packing and writing of one recording. It keeps a copy of its own, so
/// a match can still be saved after its running files have failed or been deleted.
class WriterJob final : private Job {
public:
    using Task = std::function<void(MatchFileWriter&)>;

    /// The first step calls `make_writer`, and then opens the files.
    WriterJob(JobRunner& jobs, Destinations destinations,
              std::function<MatchFileWriter()> make_writer);
    /// Finishes every task, and closes the files.
    ~WriterJob() override;

    /// What it adds to the writer is then appended to the files. `heavy` tasks hold a world.
    void post(Task task, bool heavy = false);
    /// Writes all that is posted so far as a finished file. `done` is called by the job.
    void save(std::filesystem::path file, SaveDone done);
    /// Whether so many heavy tasks are waiting that another had better be left out.
    [[nodiscard]] bool swamped() const;
    /// Waits while it is.
    void await_room();

private:
    struct PostedTask {
        Task run;
        bool heavy = false;
    };

    /// One task. Files are synced, and their size is checked, after each batch of them.
    StepResult step() override;
    void run_task(const PostedTask& task);
    void end_batch();
    void open_files();
    void close_files();
    void drain();
    void write_out(net::ByteView bytes);
    void give_up_on(const Error& error);

    mutable std::mutex mutex_;
    std::deque<PostedTask> tasks_;
    std::size_t heavy_tasks_ = 0;
    bool closing_ = false;

    // The job's own.
    std::function<MatchFileWriter()> make_writer_;
    std::optional<MatchFileWriter> writer_;
    std::deque<PostedTask> batch_;
    bool last_batch_ = false;
    std::chrono::steady_clock::time_point synced_;
    Destinations destinations_;
    std::filesystem::path automatic_;
    std::optional<FileLock> in_use_;
    std::vector<OutputFile> files_;
    std::optional<Spool> copy_;

    RunningJob running_;
};

/// Bytes as the functions for files take them.
[[nodiscard]] inline std::string_view as_text(net::ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace cohort::game
