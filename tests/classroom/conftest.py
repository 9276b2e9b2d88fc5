from tests.classroom.school import school

__all__ = ["school"]
