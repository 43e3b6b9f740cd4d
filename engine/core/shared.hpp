#pragma once

#include <memory>
#include <utility>

namespace cohort::engine {

/// A value that copies share until one of them changes it. Copies may live on different threads.
template <class T>
class Shared {
public:
    Shared() : value_{std::make_shared<T>()} {}
    explicit Shared(T value) : value_{std::make_shared<T>(std::move(value))} {}

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

    /// The value, this copy's alone from now on. The reference holds until this is next copied.
    T& edit() {
        if (value_.use_count() > 1) {
            value_ = std::make_shared<T>(*value_);
        } else {
            // use_count() is a relaxed load. Dropping a reference is what orders our writes after
            // the reads of a thread that has just let go.
            std::shared_ptr<T>{value_}.reset();
        }
        return *value_;
    }

    static void fields(auto& self, auto& field) {
        if constexpr (requires { self.edit(); }) {
            field("", self.edit());
        } else {
            field("", *self);
        }
    }

private:
    std::shared_ptr<T> value_;
};

} // namespace cohort::engine
