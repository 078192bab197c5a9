#include "fetch/installer_choice.hpp"
#include "fetch/installer_errors.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

std::string order_for(const std::string& pip_conf, const std::string& uv_toml, const Variables& environment = {}) {
  const Strings names{"uv", "pip", "other-pip"};
  return join(texts_of(installers_to_try(index_settings_in({pip_conf}, {uv_toml}, environment), ""),
                       [&](InstallerKind kind) { return names.at(static_cast<std::size_t>(kind)); }),
              " ");
}

std::string fix_for(const std::string& installer, const Version& version, const std::string& output) {
  return fetch_error::installer_failed(installer, version, "a==1", {output, ChildFailure{"failed"}})
      .failure.advice.front();
}

} // namespace

TEST_CASE("uv comes first unless it would go without a setting of pip's") {
  CHECK(order_for("", "") == "uv pip other-pip");
  CHECK(order_for("[global]\nquiet = 1\n# index-url = https://a\n", "") == "uv pip other-pip");
  CHECK(order_for("[global]\r\nindex_url: https://a/\r\n", "index-url = 'https://a'") == "uv pip other-pip");
  CHECK(order_for("[global]\ncert = /c.pem", "", {{"SSL_CERT_FILE", "/c.pem"}}) == "uv pip other-pip");

  CHECK(order_for("[global]\nindex-url = https://a", "# index-url = 'https://a'") == "pip other-pip uv");
  CHECK(order_for("[install]\nfind-links =\n  /a\n  /b\n", "") == "pip other-pip uv");
  CHECK(order_for("", "", {{"PIP_PROXY", "http://a"}}) == "pip other-pip uv");
  CHECK(order_for("", "", {{"REQUESTS_CA_BUNDLE", "/c.pem"}}) == "pip other-pip uv");
  CHECK(order_for("[global]\nindex-url = https://a", "", {{"UV_INDEX", "https://b"}}) == "pip uv other-pip");
  CHECK(order_for("[global]\npypi-url = https://a", "") == "pip other-pip uv");
  CHECK(order_for("[global]\ncert = /c.pem", "no-index = true") == "uv pip other-pip");

  CHECK(installers_to_try({}, " UV\r") == std::vector{InstallerKind::uv});
  CHECK_THROWS_WITH(installers_to_try({}, "conda"), has_text("Write pip or uv"));
}

TEST_CASE("the index of `pip install` is passed on, unless the environment has another") {
  const std::string conf = "[install]\nindex-url = https://a\ntrusted-host =\n  a\n  b\nprefix = /p\n";
  CHECK(index_settings_in({conf}, {}, {{"PIP_INDEX_URL", "https://b"}}).of_pip_install ==
        Variables{{"trusted-host", " a b"}});
}

TEST_CASE("the fix for a failed installer names the cause") {
  CHECK_THAT(fix_for("pip", {25}, "User for host: ERROR: Exception:\nEOFError: EOF"), has_text("keyring"));
  CHECK_THAT(fix_for("pip", {25}, "SSLError: CERTIFICATE_VERIFY_FAILED"), has_text("PIP_CERT"));
  CHECK_THAT(fix_for("pip", {25}, "ProxyError('Cannot connect to proxy.')"), has_text("HTTPS_PROXY"));
  CHECK_THAT(fix_for("pip", {20, 0, 2}, "(from versions: none)"), has_text("upgrade pip. This is 20.0.2"));
  CHECK_THAT(fix_for("uv", {0, 9}, "error: Failed to parse: `uv.toml`"), has_text("settings of uv"));
}

TEST_CASE("what an installer says is passed on without credentials") {
  CHECK(without_passwords_in("http://me:hidden/too@host:80/a", "no port: 'hidden' at host") ==
        "no port: '****' at host");
  CHECK(without_credentials("at `https://me:p@ss@host/a` and https://host/t/token/c or https://host/a?key=1 me@host") ==
        "at `https://****@host/a` and https://host/t/****/c or https://host/a me@host");
}
