#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "game/base/files/file_lock.hpp"
#include "game/base/files/output_file.hpp"
#include "game/base/files/spool.hpp"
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
    /// Hears, once at most and on the writer thread's thread, that writing has failed.
    std::function<void(std::string)> warn;
    /// Hears, on that thread, the new name of what was at `file` before.
    std::function<void(std::string)> tell = [](const std::string& news) {
        print_line(stderr, news);
    };
    Pool pool = Pool::Person; ///< Of the automatic file.
};

/// A thread that does all the packing and writing of one recording. It keeps a copy of its own, so
/// a match can still be saved after its running files have failed or been deleted.
class WriterThread {
public:
    using Task = std::function<void(MatchFileWriter&)>;

    /// The files are opened on the thread, once `make_tape` has run there.
    WriterThread(Destinations destinations, std::function<MatchFileWriter()> make_tape);
    /// Finishes every task, and closes the files.
    ~WriterThread();
    WriterThread(const WriterThread&) = delete;
    WriterThread& operator=(const WriterThread&) = delete;

    /// What it adds to the tape is then appended to the files. `heavy` tasks hold a world.
    void post(Task task, bool heavy = false);
    /// Writes all that is posted so far as a finished file. `done` is called on the thread.
    void save(std::filesystem::path file, SaveDone done);
    /// Whether so many heavy tasks are waiting that another had better be left out.
    [[nodiscard]] bool swamped() const;
    /// Sleeps while it is.
    void await_room();

private:
    void run(const std::function<MatchFileWriter()>& make_tape);
    void open_files();
    void close_files();
    void drain(MatchFileWriter& writer);
    void write_out(net::ByteView bytes);
    void give_up_on(const Error& error);

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<std::pair<Task, bool>> tasks_;
    std::size_t heavy_tasks_ = 0;
    bool closing_ = false;

    // The thread's own.
    Destinations destinations_;
    std::filesystem::path automatic_;
    std::optional<FileLock> in_use_;
    std::vector<OutputFile> files_;
    std::optional<Spool> copy_;
    std::thread thread_;
};

/// Bytes as the functions for files take them.
[[nodiscard]] inline std::string_view as_text(net::ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace cohort::game
