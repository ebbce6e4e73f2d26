"""The classes behind `chronodeck.__all__`. Import them from `chronodeck`."""
