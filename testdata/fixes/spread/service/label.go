package service

func (s *Service) Label() string {
	s.labelMu.Lock()
	defer s.labelMu.Unlock()
	if s.label == "" {
		s.label = "to " + s.name
	}
	return s.label
}
