// Why pip, uv or a conda client has failed, and what would mend it.
#pragma once

#include "fetch/fetch_error.hpp"

namespace cuda_pathfinder::core {

/// `text` without the user, password or token of any URL in it.
std::string without_credentials(const std::string& text);

/// `output` without the passwords of the URLs in `settings`. An installer that cannot parse a URL quotes a part of it.
std::string without_passwords_in(const std::string& settings, std::string output);

// What an installer's output says. Only the message and a second try depend on these, and never what is accepted.
bool reports_wrong_hash(const std::string& output);
bool reports_unknown_certificate(const std::string& output);

namespace fetch_error {

/// `named` is the value of CUDA_PATHFINDER_INSTALLER.
FetchError no_installer(const std::string& named);
FetchError no_python(const std::string& installer);
FetchError installer_failed(const std::string& installer, const Version& version, const std::string& requirement,
                            const ChildResult& result);
/// `reasons` say why py-rattler could not take the place of one.
FetchError no_conda_client(const std::string& requirement, const Strings& reasons);
FetchError conda_client_failed(const std::string& client, const std::string& requirement, const ChildResult& result,
                               bool is_locked);

} // namespace fetch_error

} // namespace cuda_pathfinder::core
