"""One public function and one typed result for each question, with its JSON and its document."""
