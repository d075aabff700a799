//! The `network` argument of an engine or a review.

use std::path::PathBuf;

use hnefi::{Evaluation, FrameError, Rules};
use pyo3::exceptions::{PyOSError, PyUserWarning};
use pyo3::prelude::*;

use crate::background::with_stack;
use crate::errors::NetworkError;

/// `"built-in"`, `"none"` for the hand-written evaluation, or the path of a file.
pub struct Network(pub Evaluation);

impl FromPyObject<'_, '_> for Network {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if object.eq("built-in")? {
            return Ok(Self(Evaluation::BuiltIn));
        } else if object.eq("none")? {
            return Ok(Self(Evaluation::Handwritten));
        }
        let (py, path) = (object.py(), object.extract::<PathBuf>()?);
        match py.detach(|| with_stack(|| hnefi::Network::open(&path))) {
            Ok(network) => Ok(Self(network.into())),
            // Given the number, Python picks the subclass, such as `FileNotFoundError`.
            Err(hnefi::NetworkError::File(FrameError::Io(error))) if error.raw_os_error().is_some() => {
                Err(PyOSError::new_err((error.raw_os_error(), error.to_string(), path.into_os_string())))
            }
            Err(cause) => Err(NetworkError::new_err(format!("cannot use the network {path:?}: {cause}"))),
        }
    }
}

impl Network {
    /// On a board of another size, the library would quietly use its own network in place of the user's.
    pub fn check(&self, py: Python<'_>, rules: &Rules) -> PyResult<()> {
        let Evaluation::Network(network) = &self.0 else { return Ok(()) };
        let misfit = |cause| NetworkError::new_err(format!("cannot use the network: {cause}"));
        network.check_board(rules).map_err(misfit)?;
        if network.suits(rules) {
            return Ok(());
        }
        let warning = c"the network was trained under other rules, and may play these badly";
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), warning, 1)
    }
}
