// The vectors are those of draft-irtf-cfrg-cpace-21, appendix B.3.

#include "net/link/cpace.hpp"
#include "net/link/pass.hpp"

#include <gmock/gmock.h>
#include <sodium.h>

namespace cohort::net {
namespace {

template <std::size_t Size = 32>
std::array<std::uint8_t, Size> from_hex(std::string_view digits) {
    std::array<std::uint8_t, Size> bytes{};
    EXPECT_EQ(digits.size(), 2 * Size);
    EXPECT_EQ(
        sodium_hex2bin(bytes.data(), Size, digits.data(), digits.size(), nullptr, nullptr, nullptr),
        0);
    return bytes;
}

struct CpaceVectors : testing::Test {
    const std::array<std::uint8_t, 16> session = from_hex<16>("7e4b4791d6a8ef019b936c79fb7f2c57");
    Cpace::Inputs inputs{text_bytes("Password"),
                         text_bytes("\x0b"
                                    "A_initiator\x0b"
                                    "B_responder"),
                         session, text_bytes("ADa"), text_bytes("ADb")};
    const Cpace::Scalar yb =
        from_hex("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d");
    const Cpace a{Cpace::Role::Initiator, inputs,
                  from_hex("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08")};
    const Cpace b{Cpace::Role::Responder, inputs, yb};
};

TEST_F(CpaceVectors, TheGeneratorAndTheSharesAreTheDrafts) {
    EXPECT_EQ((Cpace{Cpace::Role::Initiator, inputs, {1}}.share()),
              from_hex("222b6b195fe84b1652badb6f6a3ae3d24341e7306967f0b8115b40d5698c7e56"));
    EXPECT_EQ(a.share(),
              from_hex("d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157"));
    EXPECT_EQ(b.share(),
              from_hex("3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258"));
}

TEST_F(CpaceVectors, BothEndsGetTheDraftsKeyAndConfirmIt) {
    const auto key =
        from_hex<64>("b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
                     "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
    const Cpace::Agreed at_a = a.finish(b.share()).value();
    const Cpace::Agreed at_b = b.finish(a.share()).value();
    EXPECT_EQ(at_a.key, key);
    EXPECT_EQ(at_b.key, key);
    EXPECT_TRUE(at_a.confirmed_by(at_b.own_tag));
    EXPECT_TRUE(at_b.confirmed_by(at_a.own_tag));
    EXPECT_FALSE(at_a.confirmed_by(at_a.own_tag));
}

TEST_F(CpaceVectors, TheDraftsInvalidSharesEndTheExchange) {
    EXPECT_TRUE(
        a.finish(from_hex("2c3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c")));
    EXPECT_FALSE(
        a.finish(from_hex("2b3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c")));
    EXPECT_FALSE(a.finish({}));
    EXPECT_FALSE(a.finish(a.share()));
}

TEST_F(CpaceVectors, AnotherPasswordOrAnotherLinkConfirmsNothing) {
    const auto confirms = [&](const Cpace::Inputs& theirs) {
        const Cpace other{Cpace::Role::Responder, theirs, yb};
        return a.finish(other.share())->confirmed_by(other.finish(a.share())->own_tag);
    };
    const std::string long_password(300, 'x');
    EXPECT_TRUE(confirms(inputs));
    for (const std::string_view password : {"password", "", long_password.c_str()}) {
        Cpace::Inputs theirs = inputs;
        theirs.password = text_bytes(password);
        EXPECT_FALSE(confirms(theirs));
    }
    inputs.session = text_bytes("another link");
    EXPECT_FALSE(confirms(inputs));
}

TEST(Pass, IsGoodForOneKeyAndOneIssuer) {
    Entropy entropy = Entropy::from_seed(1);
    const PassIssuer issuer{entropy.key()};
    const PublicKey bob = entropy.key();
    EXPECT_TRUE(issuer.key().accepts(issuer.issue(bob), bob));
    EXPECT_FALSE(issuer.key().accepts(issuer.issue(bob), entropy.key()));
    EXPECT_FALSE(issuer.key().accepts(PassIssuer{entropy.key()}.issue(bob), bob));
    EXPECT_FALSE(issuer.key().accepts(std::nullopt, bob));
    EXPECT_FALSE(PassKey{}.accepts(Pass{}, bob));
}

} // namespace
} // namespace cohort::net
