#include "game/records/writer_thread.hpp"

#include "game/base/files/files.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostHeavyTasks = 4;
/// With the second that a chunk of turns takes to fill, this bounds what a power cut loses.
constexpr std::chrono::milliseconds kSyncEvery{900};
/// Room for the last snapshot and the ending.
constexpr std::size_t kFullTapeBytes = format::kMaxFileBytes - 2 * format::kMaxChunkBytes;

} // namespace

WriterThread::WriterThread(Destinations destinations, std::function<MatchFileWriter()> make_tape)
    : destinations_{std::move(destinations)},
      thread_{[this, make = std::move(make_tape)] { run(make); }} {}

WriterThread::~WriterThread() {
    {
        const std::scoped_lock lock{mutex_};
        closing_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void WriterThread::post(Task task, bool heavy) {
    {
        const std::scoped_lock lock{mutex_};
        tasks_.emplace_back(std::move(task), heavy);
        heavy_tasks_ += heavy ? 1 : 0;
    }
    changed_.notify_all();
}

void WriterThread::save(std::filesystem::path file, SaveDone done) {
    post([this, file = std::move(file), done = std::move(done)](const MatchFileWriter& writer) {
        const net::Bytes ending = MatchFileWriter::ending();
        if (writer.size() + ending.size() > format::kMaxFileBytes) {
            done(fail(tr("the match has grown too large to be saved")));
            return;
        }
        done(copy_->followed_by(as_text(ending)).and_then([&](const std::string& whole) {
            return store_file(file, whole);
        }));
    });
}

bool WriterThread::swamped() const {
    const std::scoped_lock lock{mutex_};
    return heavy_tasks_ >= kMostHeavyTasks;
}

void WriterThread::await_room() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [this] { return heavy_tasks_ < kMostHeavyTasks; });
}

void WriterThread::run(const std::function<MatchFileWriter()>& make_tape) {
    MatchFileWriter writer = make_tape();
    open_files();
    drain(writer);
    std::chrono::steady_clock::time_point synced;
    for (bool last = false; !last;) {
        std::unique_lock lock{mutex_};
        changed_.wait(lock, [this] { return closing_ || !tasks_.empty(); });
        const auto tasks = std::exchange(tasks_, {});
        last = closing_;
        lock.unlock();
        for (const auto& [task, heavy] : tasks) {
            task(writer);
            drain(writer);
            lock.lock();
            heavy_tasks_ -= heavy ? 1 : 0;
            lock.unlock();
            changed_.notify_all();
        }
        if (last || writer.size() > kFullTapeBytes) {
            write_out(MatchFileWriter::ending());
        }
        if (const auto now = std::chrono::steady_clock::now(); last || now - synced > kSyncEvery) {
            synced = now;
            // Pipes and some shares cannot sync, and lose nothing by it that could be helped.
            std::ranges::for_each(files_, [](OutputFile& file) { std::ignore = file.sync(); });
        }
        if (writer.size() > kFullTapeBytes) {
            files_.clear();
            give_up_on({tr("its file has reached the largest size")});
        }
    }
    close_files();
}

void WriterThread::open_files() {
    const auto keep = [this](Result<OutputFile> file) {
        if (file) {
            files_.push_back(std::move(*file));
        } else {
            give_up_on(file.error());
        }
    };
    if (!destinations_.file.empty()) {
        keep(OutputFile::create(destinations_.file, destinations_.tell));
    }
    if (!destinations_.folder.empty()) {
        std::error_code error;
        std::filesystem::create_directories(destinations_.folder, error);
        prune_automatic_files(destinations_.folder, destinations_.pool, destinations_.spared);
        automatic_ = new_automatic_file(destinations_.folder, destinations_.pool);
        in_use_.emplace(automatic_, FileLock::Patience::Wait);
        keep(error ? fail(tr("cannot write {}: {}", destinations_.folder.string(), error.message()))
                   : OutputFile::extend(automatic_));
    }
    copy_.emplace(destinations_.folder);
}

void WriterThread::close_files() {
    files_.clear();
    in_use_.reset();
    // What a full disk leaves would count as a match, and push a real one off the shelf.
    if (std::error_code error; std::filesystem::file_size(automatic_, error) == 0) {
        std::filesystem::remove(automatic_, error);
    }
}

void WriterThread::drain(MatchFileWriter& writer) {
    const net::Bytes bytes = writer.take();
    write_out(bytes);
    copy_->append(as_text(bytes));
}

void WriterThread::write_out(net::ByteView bytes) {
    std::erase_if(files_, [&](OutputFile& file) {
        const Result<> appended = file.append(as_text(bytes));
        if (!appended) {
            give_up_on(appended.error());
        }
        return !appended;
    });
}

void WriterThread::give_up_on(const Error& error) {
    if (const auto warn = std::exchange(destinations_.warn, nullptr)) {
        warn(tr("The match goes on, but cannot be recorded: {}.", error.message));
    }
}

} // namespace cohort::game
