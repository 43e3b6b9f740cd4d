#include "game/records/writer_job.hpp"

#include <algorithm>
#include <utility>

#include "game/base/files/files.hpp"
#include "game/base/files/path_text.hpp"
#include "game/base/text/text.hpp"

namespace cohort::game {
namespace {

constexpr std::size_t kMostHeavyTasks = 4;
/// With the second that a chunk of turns takes to fill, this bounds what a power cut loses.
constexpr std::chrono::milliseconds kSyncEvery{900};
/// Room for the last snapshot and the ending.
constexpr std::size_t kFullFileBytes = format::kMaxFileBytes - 2 * format::kMaxChunkBytes;

} // namespace

WriterJob::WriterJob(JobRunner& jobs, Destinations destinations,
                     std::function<MatchFileWriter()> make_writer)
    : make_writer_{std::move(make_writer)}, destinations_{std::move(destinations)},
      running_{jobs.start(*this)} {}

WriterJob::~WriterJob() {
    {
        const std::scoped_lock lock{mutex_};
        closing_ = true;
    }
    running_.wake();
    running_.wait();
}

void WriterJob::post(Task task, bool heavy) {
    {
        const std::scoped_lock lock{mutex_};
        tasks_.push_back({std::move(task), heavy});
        heavy_tasks_ += heavy ? 1 : 0;
    }
    running_.wake();
}

void WriterJob::save(std::filesystem::path file, SaveDone done) {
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

bool WriterJob::swamped() const {
    const std::scoped_lock lock{mutex_};
    return heavy_tasks_ >= kMostHeavyTasks;
}

void WriterJob::await_room() {
    running_.wait_until([this] { return !swamped(); });
}

StepResult WriterJob::step() {
    if (!writer_) {
        writer_.emplace(make_writer_());
        open_files();
        drain();
        return StepResult::at_once();
    }
    if (batch_.empty()) {
        const std::scoped_lock lock{mutex_};
        if (tasks_.empty() && !closing_) {
            return StepResult::when_woken();
        }
        batch_.swap(tasks_);
        last_batch_ = closing_;
    }
    if (!batch_.empty()) {
        run_task(batch_.front());
        batch_.pop_front();
    }
    if (batch_.empty()) {
        end_batch();
        if (last_batch_) {
            close_files();
            return StepResult::done();
        }
    }
    return StepResult::at_once();
}

void WriterJob::run_task(const PostedTask& task) {
    task.run(*writer_);
    drain();
    const std::scoped_lock lock{mutex_};
    heavy_tasks_ -= task.heavy ? 1 : 0;
}

void WriterJob::end_batch() {
    const bool full = writer_->size() > kFullFileBytes;
    if (last_batch_ || full) {
        write_out(MatchFileWriter::ending());
    }
    if (const auto now = std::chrono::steady_clock::now();
        last_batch_ || now - synced_ > kSyncEvery) {
        synced_ = now;
        // Pipes and some shares cannot sync, and lose nothing by it that could be helped.
        std::ranges::for_each(files_, [](OutputFile& file) { std::ignore = file.sync(); });
    }
    if (full) {
        files_.clear();
        give_up_on({tr("its file has reached the largest size")});
    }
}

void WriterJob::open_files() {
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
        keep(error ? fail(tr("cannot write {}: {}", to_utf8(destinations_.folder), error.message()))
                   : OutputFile::extend(automatic_));
    }
    copy_.emplace(destinations_.folder);
}

void WriterJob::close_files() {
    files_.clear();
    in_use_.reset();
    // What a full disk leaves would count as a match, and push a real one out of the catalogue.
    if (std::error_code error; std::filesystem::file_size(automatic_, error) == 0) {
        std::filesystem::remove(automatic_, error);
    }
}

void WriterJob::drain() {
    const net::Bytes bytes = writer_->take();
    write_out(bytes);
    copy_->append(as_text(bytes));
}

void WriterJob::write_out(net::ByteView bytes) {
    std::erase_if(files_, [&](OutputFile& file) {
        const Result<> appended = file.append(as_text(bytes));
        if (!appended) {
            give_up_on(appended.error());
        }
        return !appended;
    });
}

void WriterJob::give_up_on(const Error& error) {
    if (const auto warn = std::exchange(destinations_.warn, nullptr)) {
        warn(tr("The match goes on, but cannot be recorded: {}.", error.message));
    }
}

} // namespace cohort::game
