//! A shader on an object or a view. Its parameters are variables of that, so they tween and bind like any other.

use std::sync::Arc;

use super::data::{Variables, find_or_add};
use crate::base::digest::{Digest, StateHasher};
use crate::model::shader::{Shader, ShaderCode};

#[derive(Clone, Debug)]
pub(crate) struct AppliedShader {
    pub shader: Shader,
    /// The version whose defaults the variables were given.
    version: Arc<ShaderCode>,
}

impl AppliedShader {
    /// Replaces `slot`, and sets the new shader's parameters to their defaults. The same shader again changes nothing.
    pub fn set(slot: &mut Option<Self>, shader: Option<&Shader>, variables: &mut Variables) {
        if slot.as_ref().map(|applied| &applied.shader) != shader {
            *slot = shader.map(|shader| Self { shader: shader.clone(), version: shader.code() });
            for (name, default) in slot.iter().flat_map(|applied| applied.version.attributes()) {
                let index = find_or_add(variables, name, *default);
                variables[index].1 = *default;
            }
        }
    }

    /// Follows a save of the shader's file. A parameter that still has its old default takes the new one.
    pub fn update(&mut self, variables: &mut Variables) {
        let old = std::mem::replace(&mut self.version, self.shader.code());
        for (name, default) in self.version.attributes() {
            let index = find_or_add(variables, name, *default);
            let value = &mut variables[index].1;
            if old.attributes().any(|(known, was)| known == name && was == value) {
                *value = *default;
            }
        }
    }

    pub fn is_outdated(&self) -> bool {
        !Arc::ptr_eq(&self.version, &self.shader.code())
    }
}

impl PartialEq for AppliedShader {
    fn eq(&self, other: &Self) -> bool {
        self.shader == other.shader
    }
}

impl Digest for AppliedShader {
    fn digest(&self, hasher: &mut StateHasher) {
        hasher.add(&self.shader);
    }
}
